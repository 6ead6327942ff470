:- module(sc2eis_mail,
          [ send/2,                     % +To, +Message
            received/2,                 % ?From, ?Message
            subscribe/1,                % +Channel
            unsubscribe/1,              % +Channel
            post/2,                     % +Key, +Value
            post/3,                     % +Key, +Value, +Seconds
            unpost/1,                   % +Key
            posted/2,                   % ?Key, ?Value
            take/1,                     % +Key
            taken/2                     % ?Key, ?Value
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(error), [must_be/2, type_error/2]).
:- use_module(library(lists), [append/3, member/2, delete/3]).
:- use_module(clock, [seconds/2]).
:- use_module('../runtime/limits').
:- use_module('../runtime/perception', [me/1]).
:- use_module('../runtime/reports').

/** <module> Messages and the blackboard

A message or a post takes effect in the next frame, whichever host its readers are on. Neither may
hold variables.
*/

:- dynamic
    mail/4,                             % Address, Number, From, Message
    addressed/1,                        % Address; so that no agent has to search all the mail
    broadcast/0,                        % some mail is not for an id
    board/2.                            % Key, Value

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
    me(Me),
    emit([message, Me, Route, Address, Content]).

%!  received(?From, ?Message) is nondet.
%
%   Holds in the receiver's first cycle after the frame in which the entity From sent Message.

received(From, Message) :-
    letter(From, Message),
    From \== blackboard.

% A message is stored once, however many receive it, and is looked up only by those who ask.
letter(From, Message) :-
    (   nb_getval(sc2eis_held, [First|Others]),
        member(From-Message, [First|Others])
    ;   b_getval(sc2eis_listening, [Address|Addresses]),
        nb_setval(sc2eis_restless, true),
        (   Addresses == []
        ->  mail(Address, _, From, Message)
        ;   findall(Number-(From-Message),
                    ( member(Each, [Address|Addresses]),
                      mail(Each, Number, From, Message)
                    ),
                    Numbered),
            sort(1, @<, Numbered, InOrder),
            member(_-(From-Message), InOrder)
        )
    ).

has_mail :-
    \+ b_getval(sc2eis_listening, []).

%!  subscribe(+Channel) is det.
%
%   Receives what is sent to the atom Channel from this frame on.

subscribe(Channel) :-
    must_be(atom, Channel),
    nb_getval(sc2eis_channels, Channels),
    (   memberchk(Channel, Channels)
    ->  true
    ;   must_be_small(Channels),
        listen_to([Channel|Channels])
    ).

%!  unsubscribe(+Channel) is det.
%
%   Stops receiving what is sent to Channel from this frame on.

unsubscribe(Channel) :-
    must_be(atom, Channel),
    nb_getval(sc2eis_channels, Channels),
    delete(Channels, Channel, Others),
    listen_to(Others).

listen_to(Channels) :-
    me(Me),
    nb_getval(sc2eis_kinds, Kinds),
    append([Me, all|Kinds], Channels, Addresses),
    nb_setval(sc2eis_channels, Channels),
    nb_setval(sc2eis_addresses, Addresses).

%!  post(+Key, +Value) is det.
%
%   Sets a value that the whole team can read, newborn agents included. The last post of a frame
%   for a key wins.

post(Key, Value) :-
    post_for(Key, Value, 0).

%!  post(+Key, +Value, +Seconds) is det.
%
%   Like post/2, but the value is gone once Seconds of game time have passed.

post(Key, Value, Seconds) :-
    seconds(1, Loop),
    Loops is max(1, min(0x7fffffff, round(Seconds / Loop))),
    post_for(Key, Value, Loops).

post_for(Key, Value, Loops) :-
    wire_text(Key, post(Key, Value), KeyText),
    wire_text(Value, post(Key, Value), ValueText),
    emit([post, KeyText, ValueText, Loops]).

%!  unpost(+Key) is det.
%
%   Removes a posted value.

unpost(Key) :-
    wire_text(Key, unpost(Key), KeyText),
    emit([unpost, KeyText, 0]).

%!  posted(?Key, ?Value) is nondet.
%
%   Value was posted under Key in an earlier frame, and has not been replaced or removed.

posted(Key, Value) :-
    board(Key, Value).

%!  take(+Key) is det.
%
%   Asks for a posted value and removes it. Of all who ask, on any host, only the first gets it.

take(Key) :-
    wire_text(Key, take(Key), KeyText),
    me(Me),
    emit([unpost, KeyText, Me]).

%!  taken(?Key, ?Value) is nondet.
%
%   Holds for one cycle after a take/1 that got the value.

taken(Key, Value) :-
    letter(blackboard, Key-Value).

wire_text(Term, Call, Text) :-
    must_be_small(Term),
    (   ground(Term)
    ->  format(string(Text), "~k", [Term]),
        string_length(Text, Length),
        spend(mail, 20 + Length)
    ;   throw(problem(unground, [Call]))
    ).

% The host's and the agent's part.

deliver(Messages, Posts) :-
    retractall(mail(_, _, _, _)),
    retractall(addressed(_)),
    retractall(broadcast),
    maplist(store_message, Messages),
    maplist(change_board, Posts).

store_message(message(Number, From, Address, Text)) :-
    wire_term(Text, Message),
    store(Address, Number, From, Message).

store(Address, Number, From, Message) :-
    assertz(mail(Address, Number, From, Message)),
    (   addressed(Address)
    ->  true
    ;   assertz(addressed(Address)),
        forall(( atom(Address), \+ broadcast ), assertz(broadcast))
    ).

change_board(taken(Number, Taker, KeyText, ValueText)) :-
    wire_term(KeyText, Key),
    wire_term(ValueText, Value),
    store(Taker, Number, blackboard, Key-Value).
change_board(unpost(KeyText)) :-
    wire_term(KeyText, Key),
    retractall(board(Key, _)).
change_board(post(KeyText, ValueText)) :-
    wire_term(KeyText, Key),
    wire_term(ValueText, Value),
    retractall(board(Key, _)),
    assertz(board(Key, Value)).

% Another platform may send any text.
wire_term(Text, Term) :-
    (   catch(term_string(Read, Text, [quasi_quotations([]), subterm_positions(Span)]), _, fail),
        ground(Read),
        arg(2, Span, End),
        sub_atom(Text, End, _, 0, Rest),
        split_string(Rest, "", " .\n\t", [""])
    ->  Term = Read
    ;   Term = Text
    ).

start_mailbox :-
    nb_setval(sc2eis_channels, []),
    nb_setval(sc2eis_held, []).

% Its kinds have changed.
readdress :-
    nb_getval(sc2eis_channels, Channels),
    listen_to(Channels).

% Notes those of the agent's addresses that have mail.
open_mailbox :-
    (   \+ addressed(_)
    ->  Busy = []
    ;   nb_getval(sc2eis_addresses, [Me|Others]),
        (   broadcast
        ->  with_mail([Me|Others], Busy)
        ;   with_mail([Me], Busy)
        )
    ),
    b_setval(sc2eis_listening, Busy).

with_mail([], []).
with_mail([Address|Addresses], Busy) :-
    (   addressed(Address)
    ->  Busy = [Address|Others]
    ;   Busy = Others
    ),
    with_mail(Addresses, Others).

% A suspended agent keeps its mail for its next cycle.
hold_mail :-
    findall(From-Message, letter(From, Message), Letters),
    nb_setval(sc2eis_held, Letters).

close_mailbox :-
    (   nb_getval(sc2eis_held, [])
    ->  true
    ;   nb_setval(sc2eis_held, []),
        nb_setval(sc2eis_restless, true)
    ).
