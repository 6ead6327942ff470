:- module(sc2eis_population,
          [ all_agents/1,               % -Agents
            known_agent/2,              % +Key, -Agent
            dismiss/1,                  % +Key
            admit/2,                    % +Roles, +Ended
            take_role/1,                % +Role
            finish_life/2               % +Why, +Agent
          ]).
:- use_module(library(apply), [convlist/3, exclude/3, maplist/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, map_list_to_pairs/3, pairs_values/2]).
:- use_module('../compiler/programs', [dialect/2]).
:- use_module(dialects).
:- use_module(limits, [with_stack_allowance/1]).
:- use_module(sleeping).
:- use_module(state/agent).
:- use_module(state/belief_store, [free_store/2, new_store/1, start_beliefs/2]).
:- use_module(state/mailbox, [listen_to/2]).
:- use_module(state/percept_store, [expect_locals/1, no_percepts/1]).
:- use_module(state/round, []).
:- use_module(turns, [release/1]).

/** <module> Agents come, change and go

A role is role(Key, Life, Kinds, Subscriptions, Suspended, Traced). Life is life(Number, Name,
Program), or `none` while there is no agent.
*/

:- nb_setval(sc2eis_agents, []).

%!  all_agents(-Agents:list) is det.
%
%   In the order of their turns: managers first, then by key.

all_agents(Agents) :-
    nb_getval(sc2eis_agents, Agents).

%!  known_agent(+Key, -Agent) is semidet.

known_agent(Key, Agent) :-
    Id is Key /\ 0xffffffff,
    entity_agents(Id, Agents),
    member(Agent, Agents),
    fields(agent, Agent, [key=Key]),
    \+ is_gone(Agent),
    !.

%!  dismiss(+Key) is det.
%
%   The agent's entity is gone.

dismiss(Key) :-
    known_agent(Key, Agent),
    finish_life(deleted, Agent),
    release(Agent),
    fields(agent, Agent, [store=Store, program=Program]),
    free_store(Store, Program),
    set_field(agent, Agent, state, gone).

%!  admit(+Roles:list, +Ended:list) is det.
%
%   Makes a record for each role that is new, and forgets those of the keys Ended.

admit(Roles, Ended) :-
    convlist(newcomer, Roles, New),
    (   New-Ended == []-[]
    ->  true
    ;   all_agents(Before),
        exclude(is_gone, Before, Kept),
        append(Kept, New, Agents),
        arrange(Agents)
    ),
    maplist(announce_role, Roles).

is_gone(Agent) :-
    fields(agent, Agent, [state=gone]).

newcomer(role(Key, _, Kinds, _, _, _), Agent) :-
    \+ known_agent(Key, _),
    Id is Key /\ 0xffffffff,
    (   memberchk(manager, Kinds)
    ->  Rank is Key - (1 << 48)
    ;   Rank = Key
    ),
    (   known_agent(Id, First)
    ->  fields(agent, First, [percepts=Percepts, readiness=Readiness])
    ;   no_percepts(Percepts),
        Readiness = none
    ),
    new_store(Store),
    Values = [key=Key, id=Id, rank=Rank, percepts=Percepts, readiness=Readiness, store=Store],
    new_record(agent, Values, Agent).

arrange(Agents) :-
    map_list_to_pairs(rank, Agents, Ranked),
    keysort(Ranked, Sorted),
    pairs_values(Sorted, InOrder),
    nb_linkval(sc2eis_agents, InOrder),
    map_list_to_pairs(id, InOrder, Owned),
    keysort(Owned, ById),
    group_pairs_by_key(ById, Entities),
    set_entities(Entities).

rank(Agent, Rank) :-
    fields(agent, Agent, [rank=Rank]).

id(Agent, Id) :-
    fields(agent, Agent, [id=Id]).

announce_role(role(Key, Life, _, _, _, _)) :-
    Id is Key /\ 0xffffffff,
    ignore(( Life = life(_, _, Program), dialect(Program, Dialect), announce(Dialect, Life, Id) )).

%!  take_role(+Role) is det.

take_role(role(Key, Life, Kinds, Subscriptions, Suspended, Traced)) :-
    known_agent(Key, Agent),
    run_as(Agent),
    (   fields(agent, Agent, [life=Life])
    ->  IsNew = false
    ;   finish_life(deleted, Agent),
        IsNew = true
    ),
    topics(Subscriptions, Subscribed),
    set_field(agent, Agent, kinds, Kinds),
    set_field(agent, Agent, subscribed, Subscribed),
    set_field(agent, Agent, traced, Traced),
    stay_awake(Agent),
    (   IsNew == true
    ->  start_life(Life, Agent)
    ;   true
    ),
    fields(agent, Agent, [state=Before, channels=Channels, since=Since]),
    listen_to(Agent, Channels),
    state(Before, IsNew, Life, Suspended, State),
    set_field(agent, Agent, state, State),
    (   State-Since == suspended-frame
    ->  fields(round, [previous=Last]),
        set_field(agent, Agent, since, Last)
    ;   true
    ).

state(retired, _, _, _, retired) :- !.
state(_, _, none, _, vacant) :- !.
state(vacant, false, _, _, vacant) :- !.
state(_, _, _, true, suspended) :- !.
state(_, _, _, _, active).

start_life(none, Agent) :-
    set_field(agent, Agent, life, none).
start_life(life(Number, Name, Program), Agent) :-
    fields(agent, Agent, [program=Before]),
    dialect(Program, Dialect),
    set_field(agent, Agent, life, life(Number, Name, Program)),
    set_field(agent, Agent, program, Program),
    set_field(agent, Agent, dialect, Dialect),
    set_field(agent, Agent, channels, []),
    set_field(agent, Agent, held, []),
    set_field(agent, Agent, timers, []),
    set_field(agent, Agent, since, birth),
    set_field(agent, Agent, fired, 0),
    expect_locals(Agent),
    start_beliefs(Agent, Before),
    ignore(begin_life(Dialect, Agent)).

%!  finish_life(+Why, +Agent) is det.

finish_life(Why, Agent) :-
    (   fields(agent, Agent, [state=active, dialect=Dialect])
    ->  run_as(Agent),
        with_stack_allowance(ignore(end_life(Dialect, Agent, Why)))
    ;   true
    ).
