:- module(sc2eis_beliefs,
          [ insert/1,                   % +Facts
            delete/1,                   % +Facts
            adopt/1,                    % +Goal
            drop/1,                     % ?Goal
            goal/1                      % ?Goal
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module('../compiler/sandbox', [safe_goal/2]).
:- use_module('../runtime/limits').
:- use_module('../runtime/state/belief_store').

/** <module> Beliefs and goals

Both are private to the agent, and changes to them are not undone on backtracking. `assert/1`,
`asserta/1`, `assertz/1`, `retract/1` and `retractall/1` work on beliefs as in ordinary Prolog.
*/

%!  insert(+Facts) is det.
%
%   Believes a fact, or each of a list or conjunction of facts. A fact that is believed already is
%   not added again. Facts may not hold variables.

insert(Facts) :-
    must_be_small(Facts),
    (   ground(Facts)
    ->  each_fact(Facts, insert_fact)
    ;   throw(problem(unground, [insert(Facts)]))
    ).

%!  delete(+Facts) is det.
%
%   Stops believing every fact that matches: `delete(threat(_, _))` removes all threats. It succeeds
%   if there are none. Takes a list or a conjunction too.

delete(Facts) :-
    must_be_small(Facts),
    each_fact(Facts, delete_fact).

each_fact(Facts, Change) :-
    (   is_list(Facts)
    ->  maplist(Change, Facts)
    ;   nonvar(Facts),
        Facts = (First, Others)
    ->  each_fact(First, Change),
        each_fact(Others, Change)
    ;   call(Change, Facts)
    ).

%!  adopt(+Goal) is det.
%
%   Takes on a goal: any condition, such as `(count(marine, N), N >= 20)`. The goal is dropped once
%   it holds, and is not adopted if it holds already or has been adopted.

adopt(Goal) :-
    must_be_small(Goal),
    safe_goal(Goal, Test),
    (   (   adopted(Adopted, _),
            Adopted =@= Goal
        ;   \+ \+ call(Test)
        )
    ->  true
    ;   keep_goal(Goal, Test)
    ).

%!  drop(?Goal) is det.
%
%   Gives up every goal that matches.

drop(Goal) :-
    drop_goals(Goal, _, true).

%!  goal(?Goal) is nondet.
%
%   Goal has been adopted and has not held since. The oldest comes first.

goal(Goal) :-
    drop_achieved_goals,
    adopted(Goal, _).
