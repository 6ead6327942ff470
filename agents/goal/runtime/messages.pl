:- module(sc2eis_goal_messages,
          [ mood/3,                     % ?Send, ?Sent, ?Mood
            selected/2,                 % +Selection, -Name
            agent_name/1,               % ?Name
            enrol/2,                    % +Life, +Entity
            withdraw/0,
            new_messages/1              % -Letters
          ]).
:- use_module(library(lists), [flatten/2, member/2]).
:- use_module(library(random), [random_member/2]).
:- use_module(library(varnumbers), [varnumbers/2]).
:- use_module('../../builtins/random_numbers').
:- use_module('../../builtins/mail', [received/2, subscribe/1, unsubscribe/1]).
:- use_module('../../runtime/reports', [warn/1]).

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
    nb_getval(sc2eis_lived, life(Number, Name, _)),
    retractall(named(Name, _, Number)),
    retractall(member_of(_, Name)).

%!  agent_name(?Name) is semidet.

agent_name(Name) :-
    nb_getval(sc2eis_lived, life(_, Name, _)).

%!  selected(+Selection, -Name) is nondet.

selected(named(Terms), Name) :-
    flatten(Terms, Names),
    member(Name, Names).
selected(all, Name) :-
    named(Name, _, _).
selected(allother, Name) :-
    named(Name, _, _),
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
    seed_once,
    random_member(Name, Names).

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
    sc2eis_limits:must_be_short(Term),
    format(atom(Address), "~w", [Term]).

send(Selection, Mood, Open) :-
    sc2eis_limits:must_be_small(Open),
    copy_term_nat(Open, Message),
    numbervars(Message, 0, _),
    agent_name(From),
    forall(route(Selection, Route, To), sc2eis_mail:send(Route, sent(From, To, Mood, Message))).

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

%!  new_messages(-Letters:list) is det.
%
%   This frame's mail for the running agent, each as letter(From, Mood, Message).

new_messages(Letters) :-
    (   sc2eis_mail:has_mail
    ->  findall(Letter, ( received(Entity, Content), opened(Content, Entity, Letter) ), Letters)
    ;   Letters = []
    ).

opened(Content, Entity, letter(From, Mood, Message)) :-
    (   Content = sent(From, To, Mood, Sent)
    ->  is_for_me(To, From),
        (   Mood == interrogative
        ->  catch(varnumbers(Sent, Message), error(_, _), Message = Sent)
        ;   Message = Sent
        )
    ;   letter(From, Mood, Message) = letter(Entity, indicative, Content)
    ).

is_for_me(all, _).
is_for_me(allother, From) :-
    \+ agent_name(From).
is_for_me(agent(Name), _) :-
    agent_name(Name).
is_for_me(channel(Channel), _) :-
    nb_getval(sc2eis_channels, Channels),
    memberchk(Channel, Channels).

sent(Selection, Mood, Message) :-
    nb_getval(sc2eis_goal_inbox, Letters),
    member(letter(From, Mood, Message), Letters),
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
