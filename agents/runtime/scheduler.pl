:- module(sc2eis_scheduler,
          [ give_turns/3                % +Agents, +Round, -Acts
          ]).
:- use_module('../debugger/minds', [traced/2]).
:- use_module(deciding, [packed/5]).
:- use_module(dialects, [take_turn/5]).
:- use_module(sleeping).
:- use_module(state/agent).
:- use_module(state/mailbox, [hold_messages/1, open_mailbox/3]).
:- use_module(state/round, []).
:- use_module(turns, [release/1]).

/** <module> Gives each agent its turn, unless it sleeps
*/

%!  give_turns(+Agents:list, +Round, -Acts:list) is det.
%
%   Acts is as decide/4 gives it.

give_turns([], _, []).
give_turns([Agent|Agents], Round, Acts) :-
    fields(agent, Agent, [state=State]),
    turn(State, Agent, Round, Acts, Others),
    give_turns(Agents, Round, Others).

turn(vacant, _, _, Acts, Acts).
turn(retired, _, _, Acts, Acts).
turn(suspended, Agent, Round, Acts, Acts) :-
    release(Agent),
    fields(round, Round, [audience=Audience]),
    open_mailbox(Agent, Audience, Listening),
    (   Listening == []
    ->  true
    ;   run_as(Agent),
        hold_messages(Agent)
    ).
turn(active, Agent, Round, Acts, Tail) :-
    fields(round, Round, [loop=Loop, changed=Changed, audience=Audience, tracing=Tracing]),
    fields(agent, Agent,
           [ id=Id, dialect=Dialect, news=Own, awaited=Awaited, alarm=Alarm, standing=Standing,
             listening=Before
           ]),
    (   Audience == none,
        Before == []
    ->  Listening = []
    ;   open_mailbox(Agent, Audience, Listening)
    ),
    (   Own == 0
    ->  true
    ;   set_field(agent, Agent, news, 0)
    ),
    News is Own \/ Changed,
    (   Loop < Alarm,
        News /\ Awaited =:= 0,
        Listening == []
    ->  (   Standing == none
        ->  Acts = Tail
        ;   packed(Standing, Id, _, Acts, Tail)
        )
    ;   (   Standing == none
        ->  true
        ;   set_field(agent, Agent, standing, none)
        ),
        topic(actionFailed, Always),
        set_field(agent, Agent, awaited, Always),
        set_field(agent, Agent, alarm, 0xffffffffff),
        run_as(Agent),
        (   Tracing == off
        ->  take_turn(Dialect, Agent, News, Acts, Tail)
        ;   traced(Agent, take_turn(Dialect, Agent, News, Acts, Tail))
        )
    ).
