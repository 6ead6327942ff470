:- module(sc2eis_goal_messages,
          [ mood/3,                     % ?Send, ?Sent, ?Mood
            selected/2,                 % +Selection, -Name
            enrol/2,                    % +Life, +Entity
            withdraw/0,
            join/1,                     % +Channel
            leave/1,                    % +Channel
            send/3,                     % +Selection, +Mood, +Message
            new_messages/1,             % -Messages
            sent/3                      % +Selection, ?Mood, ?Message
          ]).
:- use_module(library(lists), [flatten/2, member/2]).
:- use_module(library(random), [random_member/2]).
:- use_module(library(varnumbers), [varnumbers/2]).
:- use_module('../../builtins/messages', [received/2, send/2, subscribe/1, unsubscribe/1]).
:- use_module('../../runtime/limits', [must_be_short/1, must_be_small/1]).
:- use_module('../../runtime/reports', [warn/1]).
:- use_module('../../runtime/sleeping', [stay_awake/0]).
:- use_module('../../runtime/state/random_stream', [use_own_stream/0]).
:- use_module(mind).

/** <module> GOAL's messages

They travel as any others do, in the form sent(From, To, Mood, Message). To is agent(Name),
channel(Name), `all` or `allother`. A message in another form is indicative, and from its entity.
*/

:- dynamic
    named/3,                            % Name, Entity, Number of the life
    member_of/2.                        % Channel, Name

%!  mood(?Send, ?Sent, ?Mood) is nondet.

mood(send,    sent,    indicative).
mood('send:', 'sent:', indicative).
mood('send?', 'sent?', interrogative).
mood('send!', 'sent!', imperative).

%!  enrol(+Life, +Entity) is det.
%
%   Lets a GOAL agent be reached by its name, even by those whose turn comes before its first.

enrol(Life, Entity) :-
    Life = life(Number, Name, _),
    (   \+ named(Name, _, Number)
    ->  retractall(named(Name, _, _)),
        assertz(named(Name, Entity, Number))
    ;   true
    ).

%!  withdraw is det.
%
%   The running agent can no longer be reached.

withdraw :-
    fields(agent, [life=life(Number, Name, _)]),
    retractall(named(Name, _, Number)),
    retractall(member_of(_, Name)).

%!  selected(+Selection, -Name) is nondet.

selected(named(Terms), Name) :-
    flatten(Terms, Names),
    member(Name, Names).
selected(all, Name) :-
    stay_awake,                         % agents come and go without news
    named(Name, _, _).
selected(allother, Name) :-
    selected(all, Name),
    \+ agent_name(Name).
selected(some, Name) :-
    one_of(all, Name).
selected(someother, Name) :-
    one_of(allother, Name).
selected(self, Name) :-
    agent_name(Name).
selected(this, Name) :-
    agent_name(Name).

one_of(Selection, Name) :-
    findall(Each, selected(Selection, Each), Names),
    use_own_stream,
    random_member(Name, Names).

%!  join(+Channel) is det.
%!  leave(+Channel) is det.

join(Term) :-
    address(Term, Channel),
    agent_name(Name),
    (   member_of(Channel, Name)
    ->  true
    ;   subscribe(Channel),
        assertz(member_of(Channel, Name))
    ).

leave(Term) :-
    address(Term, Channel),
    agent_name(Name),
    unsubscribe(Channel),
    retractall(member_of(Channel, Name)).

address(Term, Address) :-
    must_be_short(Term),
    format(atom(Address), "~w", [Term]).

%!  send(+Selection, +Mood, +Message) is det.

send(Selection, Mood, Open) :-
    must_be_small(Open),
    copy_term_nat(Open, Message),
    numbervars(Message, 0, _),
    agent_name(From),
    forall(route(Selection, Route, To), send(Route, sent(From, To, Mood, Message))).

route(Selection, Route, To) :-
    (   memberchk(Selection, [all, allother])
    ->  Route-To = all-Selection
    ;   selected(Selection, Term),
        address(Term, Name),
        (   member_of(Name, _)
        ->  Route-To = Name-channel(Name)
        ;   named(Name, Entity, _)
        ->  Route-To = Entity-agent(Name)
        ;   warn(problem(unknown_receiver, [Term])),
            Route-To = Name-channel(Name)       % for those who subscribe later in this frame
        )
    ).

%!  new_messages(-Messages:list) is det.
%
%   This frame's for the running agent, each as message(From, Mood, Message).

new_messages(Messages) :-
    findall(Message, ( received(Entity, Content), opened(Content, Entity, Message) ), Messages).

opened(Content, Entity, message(From, Mood, Message)) :-
    (   Content = sent(From, To, Mood, Sent)
    ->  is_for_me(To, From),
        (   Mood == interrogative
        ->  catch(varnumbers(Sent, Message), error(_, _), Message = Sent)
        ;   Message = Sent
        )
    ;   message(From, Mood, Message) = message(Entity, indicative, Content)
    ).

is_for_me(all, _).
is_for_me(allother, From) :-
    \+ agent_name(From).
is_for_me(agent(Name), _) :-
    agent_name(Name).
is_for_me(channel(Channel), _) :-
    fields(agent, [channels=Channels]),
    memberchk(Channel, Channels).

%!  sent(+Selection, ?Mood, ?Message) is nondet.

sent(Selection, Mood, Message) :-
    mind(Mind),
    fields(mind, Mind, [inbox=Inbox]),
    member(message(From, Mood, Message), Inbox),
    is_from(Selection, From).

is_from(Selection, From) :-
    (   memberchk(Selection, [none, all, some])
    ->  true
    ;   Selection = named([Sender]),
        var(Sender)
    ->  Sender = From
    ;   memberchk(Selection, [allother, someother])
    ->  \+ agent_name(From)
    ;   once(selected(Selection, From))
    ).
