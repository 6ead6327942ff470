:- module(sc2eis_beliefs,
          [ insert/1,                   % +Facts
            delete/1,                   % +Facts
            adopt/1,                    % +Goal
            drop/1,                     % ?Goal
            goal/1                      % ?Goal
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/2]).
:- use_module('../runtime/limits').
:- use_module('../compiler/programs').
:- use_module('../compiler/sandbox', [safe_goal/2]).
:- use_module('../runtime/belief_store').

/** <module> Beliefs and goals

Both are private to the agent, and changes to them are not undone on backtracking. `assert/1`,
`asserta/1`, `assertz/1`, `retract/1` and `retractall/1` work on beliefs as in ordinary Prolog.
*/

:- thread_local adopted/2.              % Goal, Test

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

insert_fact(Fact) :-
    stored_belief(Fact, Stored),
    insert_stored(Stored),
    note_belief(Stored).

insert_stored(Stored) :-
    must_be_small(Stored),
    (   \+ ground(Stored)
    ->  Stored = _:Fact,
        throw(problem(unground, [insert(Fact)]))
    ;   clause(Stored, true)
    ->  true
    ;   make_room,
        assertz(Stored)
    ).

%!  delete(+Facts) is det.
%
%   Stops believing every fact that matches: `delete(threat(_, _))` removes all threats. It succeeds
%   if there are none. Takes a list or a conjunction too.

delete(Facts) :-
    must_be_small(Facts),
    each_fact(Facts, delete_fact).

delete_fact(Fact) :-
    stored_belief(Fact, Stored),
    retractall(Stored).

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

keep_goal(Goal, Test) :-
    must_be_small(Goal),
    make_room,
    assertz(adopted(Goal, Test)).

%!  drop(?Goal) is det.
%
%   Gives up every goal that matches.

drop(Goal) :-
    retractall(adopted(Goal, _)).

%!  goal(?Goal) is nondet.
%
%   Goal has been adopted and has not held since. The oldest comes first.

goal(Goal) :-
    drop_achieved_goals,
    adopted(Goal, _).

drop_achieved_goals :-
    (   \+ adopted(_, _)
    ->  true
    ;   nb_current(sc2eis_testing_goals, true)      % a goal may speak of other goals
    ->  true
    ;   \+ \+ ( b_setval(sc2eis_testing_goals, true),
                forall(( clause(adopted(_, Test), true, Reference), \+ \+ call(Test) ),
                       ( erase(Reference),
                         nb_setval(sc2eis_changed, true)
                       ))
              )
    ).

% What a program's assert/1 and its relatives become.

change(Operation, Clause) :-
    must_be_small(Clause),
    (   memberchk(Operation, [assert, asserta, assertz])
    ->  make_room,
        (   nonvar(Clause),
            Clause = (Head :- Body)
        ->  stored_belief(Head, Stored),
            safe_goal(Body, Safe),
            Added = (Stored :- Safe)
        ;   stored_belief(Clause, Stored),
            Added = Stored
        ),
        note_belief(Stored),
        call(Operation, Added)
    ;   stored_belief(Clause, Stored),
        call(Operation, Stored)
    ).

% Counting all beliefs is slow, so it is done only when enough have been added to pass the limit.
make_room :-
    nb_getval(sc2eis_room, Room),
    (   succ(Left, Room)
    ->  nb_setval(sc2eis_room, Left)
    ;   nb_getval(sc2eis_program, Program),
        aggregate_all(sum(N),
                      ( kept(Program, Head),
                        predicate_property(Head, number_of_clauses(N))
                      ),
                      Held),
        limit(beliefs, Most),
        (   Held < Most
        ->  Left is Most - Held - 1,
            nb_setval(sc2eis_room, Left)
        ;   throw(problem(limit, [beliefs]))
        )
    ).

kept(_, sc2eis_beliefs:adopted(_, _)).
kept(Program, Stored) :-
    belief_store(Program, Stored).

% Forgets what the agent held under one program, and starts it on another.
start_mind(Old, New) :-
    forall(kept(Old, Stored), retractall(Stored)),
    forall(initial_belief(New, Clause), assertz(Clause)),
    nb_setval(sc2eis_room, 0).
