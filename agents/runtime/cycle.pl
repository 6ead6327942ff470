:- module(sc2eis_cycle, []).
:- use_module('../compiler/programs').
:- use_module('../debugger/cycle_log', [note_firing/3]).
:- use_module(coverage, []).
:- use_module(deciding, [decide/4, note_failures/1]).
:- use_module(dialects).
:- use_module(guard).
:- use_module(sleeping).
:- use_module(state/agent).
:- use_module(state/belief_store, [drop_achieved_goals/0]).
:- use_module(state/random_stream, [use_own_stream/0]).
:- use_module(turns, [release/1]).

/** <module> One cycle of a Prolog agent: init, event, act
*/

% An agent keeps its program's features at hand, as plan(Preparations, Inits, Events).
sc2eis_dialects:begin_life(prolog, Agent) :-
    fields(agent, Agent, [program=Program]),
    findall(Feature, ( feature(Program, Feature), preparation(Feature, _) ), Preparations),
    findall(Site, hook(Program, init, Site), Inits),
    findall(Site, hook(Program, event, Site), Events),
    set_field(agent, Agent, own, plan(Preparations, Inits, Events)).

sc2eis_dialects:take_turn(prolog, Agent, News, Acts, Tail) :-
    fields(agent, Agent, [reserving=Reserving, held=Held, since=Since]),
    (   Reserving == true
    ->  release(Agent)
    ;   true
    ),
    topic(actionFailed, Failures),
    (   ( News /\ Failures =\= 0 ; \+ fields(agent, Agent, [failed=[]]) ; Since \== frame )
    ->  note_failures(Agent)
    ;   true
    ),
    guarded(Agent, cycle(Agent, Chosen, Tail), Outcome),
    (   Outcome == done
    ->  Acts = Chosen
    ;   Acts = Tail
    ),
    (   Since == frame
    ->  true
    ;   set_field(agent, Agent, since, frame)
    ),
    (   Held == []
    ->  true
    ;   set_field(agent, Agent, held, []),
        stay_awake(Agent)
    ).

cycle(Agent, Acts, Tail) :-
    fields(agent, Agent, [program=Program, own=plan(Preparations, Inits, Events), since=Since]),
    prepare(Preparations),
    (   Since == birth
    ->  run_all(Inits, Agent)
    ;   true
    ),
    (   Events == []
    ->  true
    ;   drop_goals(Agent),
        run_all(Events, Agent)
    ),
    drop_goals(Agent),
    decide(Agent, Program, Acts, Tail).

preparation(tables, abolish_private_tables).    % they rest on an agent's percepts and beliefs
preparation(random, use_own_stream).            % arithmetic draws without warning

prepare([]).
prepare([Feature|Features]) :-
    preparation(Feature, Goal),
    call(Goal),
    prepare(Features).

drop_goals(Agent) :-
    (   fields(agent, Agent, [has_goals=false])
    ->  true
    ;   drop_achieved_goals
    ).

% Each clause is called by its site, so that a cut in one does not reach the others.
run_all([], _).
run_all([Site|Sites], Agent) :-
    fields(agent, Agent, [program=Program]),
    (   event_rule(Site, Program, Agent, Number, Values),
        note_firing(Agent, Number, firing(Site, Values, [], no)),
        note_fired(Agent, Number, Site),
        fail
    ;   run_all(Sites, Agent)
    ).
