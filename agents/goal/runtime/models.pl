:- module(sc2eis_goal_models,
          [ add_twin/2,                 % +Program, -Twin
            twin/2,                     % ?Program, ?Twin
            model_goal/3,               % +Program, +Query, -Safe
            in_model/2,                 % +Facts, +Safe
            modelled/1                  % ?Fact
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../../compiler/programs', [feature/2]).
:- use_module('../../compiler/sandbox', [compile_goal/4]).
:- use_module(mind).

/** <module> Queries of something other than the agent's beliefs

A program has a *twin*, in which its knowledge rests on a *model*: the facts of one goal, or those
ascribed to another agent.
*/

%!  twin(?Program, ?Twin) is nondet.

:- dynamic twin/2.

%!  add_twin(+Program, -Twin) is det.

add_twin(Program, Twin) :-
    atom_concat(Program, '_model', Twin),
    assertz(twin(Program, Twin)),
    forall(feature(Program, Feature), assertz(feature(Twin, Feature))),
    set_module(Twin:base(system)).

%!  model_goal(+Program, +Query, -Safe) is det.
%
%   Safe asks Query of the model that in_model/2 gives it.

model_goal(Program, Query, Twin-Safe) :-
    twin(Program, Twin),
    compile_goal(Query, none, place(Twin, none, none), Safe).

%!  in_model(+Facts:list, +Safe) is nondet.

in_model(Facts, Twin-Safe) :-
    current(agent, Agent),
    fields(agent, Agent, [program=Program]),
    b_setval(sc2eis_model, Facts),
    try_field(agent, Agent, program, Twin),     % for goals that are built at run time
    call(Twin:Safe),
    try_field(agent, Agent, program, Program).

%!  modelled(?Fact) is nondet.

modelled(Fact) :-
    b_getval(sc2eis_model, Facts),
    member(Fact, Facts).
