:- module(sc2eis_exchanges,
          [ note_write/5,               % +Exchange, +Goal, +Bindings, +Layout, +Place
            note_read/5,                % +Exchange, +Goal, +Bindings, +Layout, +Place
            addressed/2,                % +Message, -To
            report_exchanges/0
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module('../layout').
:- use_module(clauses, [mention/4]).

/** <module> Matches what is read from the blackboard and from messages with what is written

An Exchange is key(Key, Value), or message(Message, Mood, To). A variable matches anything, so a
term that is built at run time is never found wanting. Goal is what the program says, for the user.
*/

:- dynamic
    write_of/3,                         % Exchange, Shown, Site
    read_of/4.                          % Exchange, Shown, Layout, Place

%!  note_write(+Exchange, +Goal, +Bindings, +Layout, +Place) is det.
%!  note_read(+Exchange, +Goal, +Bindings, +Layout, +Place) is det.

note_write(Exchange, Goal, Bindings, Layout, Place) :-
    site(Layout, Place, Site),
    shown(Goal, Bindings, Shown),
    assertz(write_of(Exchange, Shown, Site)).

note_read(Exchange, Goal, Bindings, Layout, Place) :-
    shown(Goal, Bindings, Shown),
    assertz(read_of(Exchange, Shown, Layout, Place)).

shown(Goal, Bindings, Shown) :-
    copy_term_nat(Goal-Bindings, Shown-Named),
    maplist(name_variable, Named),
    term_variables(Shown, Others),
    maplist(=('$VAR'('_')), Others).

name_variable(Name=Value) :-
    ignore(Value = '$VAR'(Name)).

%!  addressed(+Message, -To) is nondet.
%
%   Some goal may send Message to To, which is a variable if it is not known.

addressed(Message, To) :-
    copy_term(Message, Copy),
    write_of(message(Copy, _, To), _, _).

%!  report_exchanges is det.
%
%   Mentions each read as `supplied`, `misshapen` or `unsupplied`, and forgets them all.

report_exchanges :-
    forall(( retract(read_of(Exchange, Shown, Layout, Place)),
             Layout \== none
           ),
           ( verdict(Exchange, Kind, Subjects),
             mention(Layout, Place, Kind, [Shown|Subjects])
           )),
    retractall(write_of(_, _, _)).

verdict(Exchange, Kind, Subjects) :-
    functor(Exchange, Medium, _),
    (   \+ \+ write_of(Exchange, _, _)
    ->  findall(To, ( Exchange = message(Message, _, _), addressed(Message, To) ), Addresses),
        findall(Site, write_of(Exchange, _, Site), Sites),
        Kind-Subjects = supplied-[choices(Sites), choices(Addresses)]
    ;   similar(Exchange, Shown, Site)
    ->  subject(Exchange, Name),
        Kind-Subjects = misshapen-[Medium, Name, Shown, Site]
    ;   (   subject(Exchange, Name)
        ->  true
        ;   Name = ''
        ),
        findall(Other,
                ( write_of(Each, _, _), functor(Each, Medium, _), subject(Each, Other) ),
                Others),
        Kind-Subjects = unsupplied-[Medium, Name, choices(Others)]
    ).

% The same key is the closest, and then any key or message of the same name.
similar(key(Key, _), Shown, Site) :-
    callable(Key),
    write_of(key(Other, _), Shown, Site),
    nonvar(Other),
    \+ Key \= Other.
similar(Exchange, Shown, Site) :-
    subject(Exchange, Name),
    functor(Exchange, Medium, Arity),
    functor(Other, Medium, Arity),
    write_of(Other, Shown, Site),
    subject(Other, Name).

subject(Exchange, Name) :-
    arg(1, Exchange, Term),
    (   compound(Term)
    ->  compound_name_arity(Term, Name, _)
    ;   nonvar(Term),
        Name = Term
    ).
