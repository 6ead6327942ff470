:- module(sc2eis_goal_inheriting, []).
:- use_module(library(lists), [member/2]).
:- use_module('../../compiler/sandbox', [safe_goal/2]).
:- use_module('../../runtime/dialects', []).
:- use_module(messages, [join/1]).
:- use_module(mind).
:- use_module(models, [model_goal/3]).
:- use_module(modules, [reenter_main/3]).

/** <module> An agent of an edited GOAL program goes on from the top of its main module

A continuation is the old program's code, so the modules that it was in are left, with their goals.
*/

% It fails for an agent that has not got through its init module, which thus starts afresh.
sc2eis_dialects:live_on(goal, Agent, Old, _) :-
    fields(agent, Old, [own=OldMind, channels=Channels]),
    fields(mind, OldMind,
           [main=running(_, _, context(_, Base, _)), timers=Timers, later_inbox=Inbox]),
    fields(agent, Agent, [program=Program, own=Mind]),
    reenter_main(Program, Base, Main),
    set_field(mind, Mind, life, cycling),
    set_field(mind, Mind, initialised, true),
    set_field(mind, Mind, main, Main),
    set_field(mind, Mind, timers, Timers),
    set_field(mind, Mind, later_inbox, Inbox),
    forall(member(Channel, Channels), join(Channel)).

sc2eis_dialects:inherited_test(goal, Goal, Module:achieved(Holder, _), Test) :-
    fields(agent, [program=Program, own=Mind]),
    fields(mind, Mind, [main=running(_, _, context(_, Base, _))]),
    (   Holder = focus(_)
    ->  Holder == Base
    ;   true
    ),
    safe_goal(Goal, Believed),
    model_goal(Program, Goal, Modelled),
    Test = Module:achieved(Holder, query(Goal, Believed, Modelled)).
