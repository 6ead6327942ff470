:- module(sc2eis_perception,
          [ reader/3,                   % +Scope, +Percept, -Goal
            update_globals/2,           % +Deleted, +Added
            expect_locals/1,            % +Program
            update_locals/1,            % +Changes
            all_locals/1,               % -Locals
            local/2,                    % +Name, ?Percept
            me/1                        % -Id
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../compiler/programs', [feature/2]).
:- use_module('../compiler/vocabulary').
:- use_module(turns, [adjusted/1]).

/** <module> Where percepts are kept, and how agents read them

A global percept is stored once for all agents, as a fact of the module sc2eis_facts. A local one is
a list in a global variable of its agent's engine, which leaves no clauses to collect.
*/

:- dynamic sc2eis_facts:key/2.           % Name, Key; in the order that they appeared

%!  reader(+Kind, +Term, -Goal) is det.
%
%   Goal reads a percept or knowledge for the running agent.

reader(knowledge, Fact, sc2eis_facts:Fact).
reader(local, Percept, sc2eis_perception:local(Name, Percept)) :-
    functor(Percept, Name, _).
reader(localOnRequest, Percept, (sc2eis_perception:subscribed(Name), Read)) :-
    functor(Percept, Name, _),
    reader(local, Percept, Read).
reader(global, Percept, (sc2eis_perception:subscribed(Name), Read)) :-
    functor(Percept, Name, _),
    (   adjusted(Percept)
    ->  Read = sc2eis_turns:Percept
    ;   same_key(Percept, _)
    ->  arg(1, Percept, Key),
        Read = (sc2eis_facts:each_key(Name, Key), sc2eis_facts:Percept)
    ;   Read = sc2eis_facts:Percept
    ).

% A fact that changes moves to the end of its predicate. Going by key keeps the order of solutions,
% so that a rule that takes the first does not change its mind in every cycle.
sc2eis_facts:(each_key(Name, Key) :- (nonvar(Key) -> true ; key(Name, Key))).

subscribed(Name) :-
    nb_getval(sc2eis_subscriptions, Names),
    (   memberchk(Name, Names)
    ->  true
    ;   nb_getval(sc2eis_kinds, [Type|_]),
        throw(problem(unsubscribed, [Name, Type]))
    ).

%!  update_globals(+Deleted:list, +Added:list) is det.

update_globals(Deleted, Added) :-
    forall(member(Fact, Deleted), delete_global(Fact)),
    add_globals(Added).

delete_global(Fact) :-
    retractall(sc2eis_facts:Fact),
    forall(key_of(Fact, Key), retractall(sc2eis_facts:Key)).

key_of(Fact, key(Name, Key)) :-
    same_key(Fact, _),
    functor(Fact, Name, _),
    arg(1, Fact, Key).

add_globals([]).
add_globals([Fact|Facts]) :-
    (   same_key(Fact, Old),
        retract(sc2eis_facts:Old)
    ->  true
    ;   forall(key_of(Fact, Key), assertz(sc2eis_facts:Key))
    ),
    assertz(sc2eis_facts:Fact),
    add_globals(Facts).

%!  expect_locals(+Program) is det.
%
%   Gives the engine an empty list for each local percept that it has yet to be sent. One that
%   Program ignores gets none, so that reading it after all would be an error and not a wrong answer.

expect_locals(Program) :-
    forall(( local_name(Name),
             \+ feature(Program, ignores(Name)),
             \+ nb_current(Name, _)
           ),
           nb_setval(Name, [])).

%!  update_locals(+Changes:list(pair)) is det.
%
%   Each of Changes is Name-Facts.

update_locals([]).
update_locals([Name-Facts|Changes]) :-
    nb_setval(Name, Facts),
    update_locals(Changes).

%!  all_locals(-Locals:list(pair)) is det.

all_locals(Locals) :-
    findall(Name-Facts, ( local_name(Name), nb_current(Name, Facts) ), Locals).

local_name(Name) :-
    member(Scope, [local, localOnRequest]),
    declared(Scope, Percept, _, _),
    functor(Percept, Name, _).

%!  local(+Name, ?Percept) is nondet.

local(Name, Percept) :-
    nb_getval(Name, Facts),
    member(Percept, Facts).

%!  me(-Id) is det.
%
%   Id is the running agent's entity.

me(Id) :-
    nb_getval(self, [self(Id, _)]).
