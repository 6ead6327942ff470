:- module(sc2eis_sleeping,
          [ topic/2,                    % ?Name, ?Bit
            topics/2,                   % +Names, -Bits
            stay_awake/0,
            note_news/1,                % +Bits
            note_adjustment/1           % +Bits
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [append/3, nth0/3]).
:- use_module('../compiler/vocabulary', [percept/3]).
:- use_module(state/agent).
:- use_module(state/round, []).

/** <module> What wakes an agent

A cycle that changes nothing would be the same again, until something that it has read is new. So
whatever reads notes its *topic*, and whatever changes anything keeps the agent awake. A topic is a
percept's name, the `conditions` in a status, what is `posted`, or what makes an action possible: the
unit's `readiness`, and the player's `technology` and `funds`. A set of topics has a bit for each.

These goals are expanded in line:

    await(Agent, Bits)          Agent wakes when any of these topics is new
    stay_awake(Agent)           Agent takes its next cycle in any case
    wake_by(Agent, Loop)        Agent takes a cycle in the first frame at or after that expression
    topic(Name, Bit)            if Name is an atom
*/

%!  topic(?Name, ?Bit) is nondet.

term_expansion(topic_table, Clauses) :-
    findall(Name, ( percept(_, Term, _), functor(Term, Name, _) ), All),
    sort(All, Percepts),
    append([conditions, posted, readiness, technology, funds], Percepts, Names),
    findall(topic(Topic, Bit), ( nth0(N, Names, Topic), Bit is 1 << N ), Clauses).

topic_table.

sc2eis_records:macro(topic(Name, Bit), Bit = Value) :-
    atom(Name),
    topic(Name, Value).
sc2eis_records:macro(await(Agent, Bits),
                     ( fields(agent, Agent, [awaited=Awaited]),
                       More is Awaited \/ Bits,
                       ( More == Awaited -> true ; set_field(agent, Agent, awaited, More) )
                     )).
sc2eis_records:macro(stay_awake(Agent),
                     ( fields(agent, Agent, [alarm=0]) -> true ; set_field(agent, Agent, alarm, 0) )).
sc2eis_records:macro(wake_by(Agent, Loop),
                     ( Whole is ceiling(Loop - 0.001),  % rounding must not make it late
                       fields(agent, Agent, [alarm=Alarm]),
                       ( Whole >= Alarm -> true ; set_field(agent, Agent, alarm, Whole) )
                     )).

%!  topics(+Names:list, -Bits) is det.

topics(Names, Bits) :-
    foldl(add_topic, Names, 0, Bits).

add_topic(Name, Bits0, Bits) :-
    (   topic(Name, Bit)
    ->  Bits is Bits0 \/ Bit
    ;   Bits = Bits0
    ).

%!  stay_awake is det.
%
%   The running agent takes its next cycle in any case.

stay_awake :-
    current(agent, Agent),
    stay_awake(Agent).

%!  note_news(+Bits) is det.
%
%   These topics are new for all agents in this round.

note_news(Bits) :-
    current(round, Round),
    fields(round, Round, [changed=Before]),
    Changed is Before \/ Bits,
    set_field(round, Round, changed, Changed).

%!  note_adjustment(+Bits) is det.
%
%   An agent has changed these topics: for those after it now, and for all in the next round.

note_adjustment(Bits) :-
    note_news(Bits),
    current(round, Round),
    fields(round, Round, [adjusted=Before]),
    Adjusted is Before \/ Bits,
    set_field(round, Round, adjusted, Adjusted).
