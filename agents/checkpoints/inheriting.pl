:- module(sc2eis_inheriting,
          [ keep_minds/1,               % +Bytes
            keep_facts/1,               % +Bytes
            inherit_minds/1             % +Roles
          ]).
:- use_module(library(apply), [include/3, maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../compiler/programs').
:- use_module('../compiler/sandbox', [safe_goal/2]).
:- use_module('../runtime/dialects', [inherited_test/4, live_on/4]).
:- use_module('../runtime/population').
:- use_module('../runtime/reports').
:- use_module('../runtime/state/agent').
:- use_module('../runtime/state/belief_store').
:- use_module('../runtime/state/mailbox', [listen_to/2]).
:- use_module('../runtime/state/round', []).
:- use_module(saving, [read_state/2]).

/** <module> The agents of edited programs take on the minds that a checkpoint holds

No code of the old programs is kept. What is lost is emitted as `dropped`, and what rules it all out
as `refused`.
*/

:- dynamic kept/4.                      % Key, Record, Clauses, Program as in saving.pl

%!  keep_minds(+Bytes:string) is det.
%
%   Bytes are from saved_state/1, in one of the old hosts.

keep_minds(Bytes) :-
    read_state(Bytes, State),
    fields(checkpoint, State, [variables=Variables, flags=Flags, stores=Stores, programs=Programs]),
    memberchk(sc2eis_agents-Agents, Variables),
    memberchk(sc2eis_round-Round, Variables),
    fields(round, Round, [now=Now]),
    set_field(round, now, Now),
    forall(member(Name-Value, Flags), set_flag(Name, Value)),
    forall(( member(Old, Agents),
             fields(agent, Old, [key=Key, store=Store, program=Program]),
             memberchk(store(Store, _, Clauses), Stores),
             Described = program(Program, _, _),
             memberchk(Described, Programs)
           ),
           assertz(kept(Key, Old, Clauses, Described))).

%!  keep_facts(+Bytes:string) is det.
%
%   Takes on the blackboard and the plain global percepts, in their order.

keep_facts(Bytes) :-
    read_state(Bytes, State),
    fields(checkpoint, State, [predicates=Predicates]),
    forall(( member((Module:Head)-Clauses, Predicates),
             memberchk(Module:Head, [sc2eis_facts:_, sc2eis_mailbox:board(_, _)]),
             member(Clause, Clauses)
           ),
           assertz(Module:Clause)).

%!  inherit_minds(+Roles:list) is det.
%
%   Starts the agents that live on.

inherit_minds(Roles) :-
    admit(Roles, []),
    maplist(take_role, Roles),
    maplist(inherit, Roles).

inherit(role(Key, Life, _, _, _, _)) :-
    known_agent(Key, Agent),
    run_as(Agent),
    fields(agent, Agent, [dialect=Dialect]),
    (   Life \== none,
        retract(kept(Key, Old, Clauses, program(_, Initial, Inits))),
        inherit_fields(Agent, Old),
        live_on(Dialect, Agent, Old, Inits)
    ->  inherit_beliefs(Agent, Clauses, Initial),
        forall(member(('$goal'(Goal, Test) :- true), Clauses), inherit_goal(Agent, Goal, Test))
    ;   true
    ).

inherit_fields(Agent, Old) :-
    fields(agent, Old,
           [ held=Held, timers=Timers, since=Since, generator=Generator, failed=Failed,
             channels=Channels
           ]),
    set_field(agent, Agent, held, Held),
    set_field(agent, Agent, timers, Timers),
    set_field(agent, Agent, since, Since),
    set_field(agent, Agent, generator, Generator),
    set_field(agent, Agent, failed, Failed),
    listen_to(Agent, Channels).

% A belief that is still as the old text gave it is as the new text gives it.
inherit_beliefs(Agent, Clauses, Initial) :-
    findall(Rule, ( member(Clause, Initial), as_rule(Clause, Rule) ), Given),
    forall(distinct_head(Clauses, Given, Head),
           (   include(has_head(Head), Clauses, Now),
               include(has_head(Head), Given, Then),
               (   Now =@= Then
               ->  true
               ;   replace_belief(Agent, Head, Now)
               )
           )),
    forall(member(('$late'(Fact) :- Body), Clauses), inherit_clause(Agent, (Fact :- Body))).

as_rule(Clause, Rule) :-
    (   Clause = (_ :- _)
    ->  Rule = Clause
    ;   Rule = (Clause :- true)
    ).

distinct_head(Clauses, Given, Head) :-
    setof(Name/Arity, Each^Body^( ( member((Each :- Body), Clauses) ; member((Each :- Body), Given) ),
                                  functor(Each, Name, Arity)
                                ),
          Indicators),
    member(Name/Arity, Indicators),
    functor(Head, Name, Arity),
    \+ stored_head(none, Head).

has_head(Head, (Other :- _)) :-
    subsumes_term(Head, Other).

replace_belief(Agent, Head, Clauses) :-
    fields(agent, Agent, [program=Program]),
    (   known_belief(Head, Program)
    ->  delete_stored(Head),
        maplist(inherit_clause(Agent), Clauses)
    ;   forall(Clauses \== [], tell_of_belief(dropped, Agent, belief, Head))
    ).

inherit_clause(Agent, (Fact :- Body)) :-
    (   Body \== true
    ->  tell_of_belief(refused, Agent, rule, Fact)
    ;   catch(( stored_belief(Fact, Stored), assert_stored(assertz, Stored, true) ),
              problem(_, _),
              tell_of_belief(dropped, Agent, belief, Fact))
    ).

inherit_goal(Agent, Goal, OldTest) :-
    fields(agent, Agent, [dialect=Dialect]),
    (   inherited_test(Dialect, Goal, OldTest, Test),
        \+ ( sub_term(Part, Test), subsumes_term(throw(problem(_, _)), Part) )
    ->  keep_goal(Goal, Test)
    ;   tell(dropped, Agent, goal, Goal)
    ).

tell_of_belief(Verb, Agent, Kind, Head) :-
    functor(Head, Name, Arity),
    tell(Verb, Agent, Kind, Name/Arity).

tell(Verb, Agent, Kind, Subject) :-
    fields(agent, Agent, [program=Program]),
    brief_text(Subject, Text),
    emit([Verb, Program, Kind, Text]).

sc2eis_dialects:inherited_test(prolog, Goal, _, Test) :-
    safe_goal(Goal, Test).

% An `init` rule that has been added runs once. One that replaces another might undo the past.
sc2eis_dialects:live_on(prolog, Agent, Old, Inits) :-
    fields(agent, Agent, [program=Program, own=Plan]),
    findall(Site, ( init_rule(Program, Site, Rule), \+ among(Rule, Inits) ), Added),
    (   fields(agent, Old, [since=birth])
    ->  true
    ;   Added == []
    ->  true
    ;   member(Gone, Inits),
        \+ ( init_rule(Program, _, Rule), Rule =@= Gone )
    ->  tell(refused, Agent, init, init)
    ;   Plan = plan(Preparations, _, Events),
        set_field(agent, Agent, own, plan(Preparations, Added, Events)),
        set_field(agent, Agent, since, birth)
    ).

among(Rule, Rules) :-
    member(Other, Rules),
    Other =@= Rule,
    !.
