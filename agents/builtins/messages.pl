:- module(sc2eis_messages,
          [ send/2,                     % +To, +Message
            received/2,                 % ?From, ?Message
            subscribe/1,                % +Channel
            unsubscribe/1               % +Channel
          ]).
:- use_module(library(error), [must_be/2, type_error/2]).
:- use_module(library(lists), [delete/3]).
:- use_module('../runtime/limits').
:- use_module('../runtime/reports').
:- use_module('../runtime/sleeping').
:- use_module('../runtime/state/agent').
:- use_module('../runtime/state/mailbox').

/** <module> Messages

A message arrives in the next frame, whichever host its readers are on. It may not hold variables.
*/

%!  send(+To, +Message) is det.
%
%   Sends a message to an id, a type, a manager's name, a group, a channel or `all`. The sender
%   gets it too if it is among them. Whoever is dead or not listening misses it.

send(To, Message) :-
    (   integer(To)
    ->  (   between(-1, 0x7fffffff, To)
        ->  true
        ;   type_error(between(-1, 0x7fffffff), To)
        ),
        Route-Address = entity-To
    ;   must_be(atom, To),
        Route = address,
        plain_text(To, Address)
    ),
    wire_text(Message, send(To, Message), Content),
    fields(agent, [id=Me]),
    emit([message, Me, Route, Address, Content]).

%!  received(?From, ?Message) is nondet.
%
%   Holds in the receiver's first cycle after the frame in which the entity From sent Message.

received(From, Message) :-
    message(From, Message),
    From \== blackboard.

%!  subscribe(+Channel) is det.
%
%   Receives what is sent to the atom Channel from this frame on.

subscribe(Channel) :-
    must_be(atom, Channel),
    fields(agent, [channels=Channels]),
    (   memberchk(Channel, Channels)
    ->  true
    ;   must_be_small(Channels),
        tune_in([Channel|Channels])
    ).

%!  unsubscribe(+Channel) is det.
%
%   Stops receiving what is sent to Channel from this frame on.

unsubscribe(Channel) :-
    must_be(atom, Channel),
    fields(agent, [channels=Channels]),
    (   memberchk(Channel, Channels)
    ->  delete(Channels, Channel, Others),
        tune_in(Others)
    ;   true
    ).

tune_in(Channels) :-
    current(agent, Agent),
    stay_awake(Agent),
    listen_to(Agent, Channels).
