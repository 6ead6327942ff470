:- module(sc2eis_mailbox,
          [ deliver/2,                  % +Messages, +Posts
            wire_text/3,                % +Term, +Call, -Text
            wire_term/2,                % +Text, -Term
            listen_to/2,                % +Agent, +Channels
            open_mailbox/3,             % +Agent, +Audience, -Listening
            hold_messages/1,            % +Agent
            message/2,                  % ?From, ?Message
            board/2                     % ?Key, ?Value
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../limits').
:- use_module('../sleeping').
:- use_module(agent).
:- use_module(round, []).

/** <module> The frame's messages, and the blackboard

A message is stored once, however many receive it, and is looked up only by those who ask. What an
agent takes from the blackboard comes as a message from `blackboard`.
*/

%!  board(?Key, ?Value) is nondet.

:- dynamic
    delivered/4,                        % Address, Number, From, Message
    addressed/1,                        % Address; so that no agent has to search all messages
    board/2.

%!  deliver(+Messages:list, +Posts:list) is det.
%
%   Starts a frame.

deliver(Messages, Posts) :-
    (   fields(round, [audience=none])
    ->  true
    ;   retractall(delivered(_, _, _, _)),
        retractall(addressed(_)),
        set_field(round, audience, none)
    ),
    maplist(store_message, Messages),
    (   Posts == []
    ->  true
    ;   maplist(change_board, Posts),
        topic(posted, Bit),
        note_news(Bit)
    ).

store_message(message(Number, From, Address, Text)) :-
    wire_term(Text, Message),
    store(Address, Number, From, Message).

store(Address, Number, From, Message) :-
    assertz(delivered(Address, Number, From, Message)),
    (   addressed(Address)
    ->  true
    ;   assertz(addressed(Address)),
        (   integer(Address),
            \+ fields(round, [audience=groups])
        ->  set_field(round, audience, ids)
        ;   set_field(round, audience, groups)
        )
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

%!  wire_text(+Term, +Call, -Text:string) is det.
%
%   Text is Term as it travels, for the built-in Call of the running agent, who pays for it.

wire_text(Term, Call, Text) :-
    must_be_small(Term),
    (   ground(Term)
    ->  format(string(Text), "~k", [Term]),
        string_length(Text, Length),
        spend(mail, 20 + Length)
    ;   throw(problem(unground, [Call]))
    ).

%!  wire_term(+Text:atom, -Term) is det.
%
%   Another platform may send any text. What is no term arrives as an atom.

wire_term(Text, Term) :-
    Options = [quasi_quotations([]), subterm_positions(Span)],
    (   catch(read_term_from_atom(Text, Read, Options), _, fail),
        ground(Read),
        arg(2, Span, End),
        sub_string(Text, End, _, 0, Rest),
        split_string(Rest, "", " .\n\t", [""])
    ->  Term = Read
    ;   Term = Text
    ).

%!  listen_to(+Agent, +Channels:list) is det.

listen_to(Agent, Channels) :-
    fields(agent, Agent, [id=Id, kinds=Kinds]),
    append([Id, all|Kinds], Channels, Addresses),
    set_field(agent, Agent, addresses, Addresses),
    set_field(agent, Agent, channels, Channels).

%!  open_mailbox(+Agent, +Audience, -Listening:list) is det.
%
%   Notes those of the agent's addresses that have messages.

open_mailbox(Agent, Audience, Listening) :-
    fields(agent, Agent, [id=Id, addresses=Addresses, listening=Before]),
    (   Audience == groups
    ->  with_messages(Addresses, Listening)
    ;   Audience == ids,
        addressed(Id)
    ->  Listening = [Id]
    ;   Listening = []
    ),
    (   Listening == Before
    ->  true
    ;   set_field(agent, Agent, listening, Listening)
    ).

with_messages([], []).
with_messages([Address|Addresses], Listening) :-
    (   addressed(Address)
    ->  Listening = [Address|Others]
    ;   Listening = Others
    ),
    with_messages(Addresses, Others).

%!  hold_messages(+Agent) is det.
%
%   The running agent is suspended, and keeps as many for its next cycle as its stack allows.

hold_messages(Agent) :-
    catch(( findall(From-Message, message(From, Message), Held),
            must_fit(Held),
            set_field(agent, Agent, held, Held)
          ),
          error(resource_error(_), _),
          true).

%!  message(?From, ?Message) is nondet.
%
%   The running agent's, in the order that they were sent.

message(From, Message) :-
    current(agent, Agent),
    fields(agent, Agent, [held=Held, listening=Listening]),
    (   Held \== [],
        member(From-Message, Held)
    ;   Listening = [Address|Addresses],
        stay_awake(Agent),
        (   Addresses == []
        ->  delivered(Address, _, From, Message)
        ;   findall(Number-(From-Message),
                    ( member(Each, Listening),
                      delivered(Each, Number, From, Message)
                    ),
                    Numbered),
            sort(1, @<, Numbered, InOrder),
            member(_-(From-Message), InOrder)
        )
    ).
