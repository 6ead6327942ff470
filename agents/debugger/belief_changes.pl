:- module(sc2eis_belief_changes,
          [ tell_all_beliefs/1,         % +Agent
            tell_belief_changes/1,      % +Agent
            tell_difference/4           % +Id, +Base, +Old, +New
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_subtract/3]).
:- use_module('../runtime/reports').
:- use_module('../runtime/state/agent').
:- use_module('../runtime/state/belief_store', [prepare_store/3, stored_head/2]).
:- use_module(cycle_log, [take_changes/1]).

/** <module> Tells a watcher which beliefs and goals have come and gone

A *mirror* of the agent's store holds what the watcher has been told. The two are compared only
where the cycle's log says that they may differ, so the cost is that of the changes.
*/

:- dynamic mirror/3.                    % Store, Mirror, Program
:- volatile mirror/3.                   % a checkpoint has no watchers

%!  tell_all_beliefs(+Agent) is det.
%
%   For a watcher who knows none yet.

tell_all_beliefs(Agent) :-
    fields(agent, Agent, [store=Store, program=Program]),
    (   retract(mirror(Store, Mirror, Before))
    ->  true
    ;   atom_concat(Store, '_told', Mirror),
        Before = none
    ),
    prepare_store(Mirror, Before, Program),
    assertz(mirror(Store, Mirror, Program)),
    tell_changes(Agent, [touched(_)]).

%!  tell_belief_changes(+Agent) is det.
%
%   Those of the cycle that has just ended.

tell_belief_changes(Agent) :-
    take_changes(Changes),
    tell_changes(Agent, Changes).

tell_changes(Agent, Changes) :-
    fields(agent, Agent, [id=Id, store=Store]),
    once(mirror(Store, Mirror, Program)),
    (   member(touched(Any), Changes),
        var(Any)
    ->  findall(touched(Head), stored_head(Program, Head), Narrowed)
    ;   Narrowed = Changes
    ),
    findall(Fact, ( member(touched(Pattern), Narrowed), take_fact(Mirror, Pattern, Fact) ), Old),
    findall(Fact, ( member(Change, Narrowed), present_fact(Change, Store, Fact) ), Present),
    sort(Present, New),
    forall(member(Fact, New), assertz(Mirror:Fact)),
    bases(Old, OldBeliefs, OldGoals),
    bases(New, NewBeliefs, NewGoals),
    tell_difference(Id, beliefs, OldBeliefs, NewBeliefs),
    tell_difference(Id, goals, OldGoals, NewGoals).

% By reference, since a fact may hold variables that the pattern would bind.
take_fact(Mirror, Pattern, Fact) :-
    clause(Mirror:Pattern, true, Reference),
    clause(Mirror:Fact, true, Reference),
    erase(Reference).

present_fact(added(Fact), Store, Fact) :-
    once(clause(Store:Fact, true)).
present_fact(touched(Pattern), Store, Fact) :-
    clause(Store:Pattern, true, Reference),
    clause(Store:Stored, true, Reference),
    (   Stored = '$goal'(Goal, _)
    ->  Fact = '$goal'(Goal, _)
    ;   Fact = Stored
    ).

bases([], [], []).
bases([Stored|Others], Beliefs, Goals) :-
    (   Stored = '$goal'(Goal, _)
    ->  Beliefs-Goals = MoreBeliefs-[Goal|MoreGoals]
    ;   Stored = '$late'(Fact)
    ->  Beliefs-Goals = [Fact|MoreBeliefs]-MoreGoals
    ;   Stored = '$late_name'(_, _)
    ->  Beliefs-Goals = MoreBeliefs-MoreGoals
    ;   Beliefs-Goals = [Stored|MoreBeliefs]-MoreGoals
    ),
    bases(Others, MoreBeliefs, MoreGoals).

%!  tell_difference(+Id, +Base, +Old:list, +New:list) is det.

tell_difference(Id, Base, Old, New) :-
    (   Old == New
    ->  true
    ;   \+ \+ ( term_variables(Old-New, Variables),
                maplist(=('$VAR'('_')), Variables),
                sort(Old, Before),
                sort(New, After),
                ord_subtract(Before, After, Deleted),
                ord_subtract(After, Before, Added),
                term_lines(Deleted, DeletedLines),
                term_lines(Added, AddedLines),
                emit([base, Id, Base, DeletedLines, AddedLines])
              )
    ).
