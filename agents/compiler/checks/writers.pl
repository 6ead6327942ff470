:- module(sc2eis_writers,
          [ note_writes/0
          ]).
:- use_module(library(lists), [append/3]).
:- use_module(library(occurs), [contains_var/2, sub_term/2]).
:- use_module(clauses, [written/6]).
:- use_module(exchanges, [note_write/5]).

/** <module> Finds all that the programs might post or send

Any term that looks like such a goal counts, even as data or as a closure, since it may be called.
*/

%!  note_writes is det.

note_writes :-
    forall(( written(Head, Program, Body, Bindings, Layout, File),
             sub_term(Term, Head-Body),
             callable(Term),
             \+ \+ ( is_called(Term, post) ; is_called(Term, send) ),
             once(( writes(Goal, Exchange), completes(Term, Goal) )),
             arg(1, Exchange, Subject),
             passed_on(Subject, Head-Bindings, Program, 3, Names)
           ),
           note_write(Exchange, Goal, Names, Layout, place(Program, File, none))).

writes(post(Key, Value),    key(Key, Value)).
writes(post(Key, Value, _), key(Key, Value)).
writes(send(To, Message),   message(Message, _, To)).

is_called(Term, Name) :-
    (   compound(Term)
    ->  compound_name_arity(Term, Name, _)
    ;   Term == Name
    ).

% Term is Goal, or lacks its last arguments.
completes(Term, Goal) :-
    Goal =.. [Name|All],
    is_called(Term, Name),
    (   compound(Term)
    ->  compound_name_arguments(Term, _, Given),
        append(Given, _, All)
    ;   true
    ).

% A helper that posts whatever key it is given would match every read, so its callers are asked.
passed_on(Subject, Head-Bindings, Program, Depth, Names) :-
    (   var(Subject),
        Depth > 0,
        contains_var(Subject, Head),
        Head \= act(_)
    ->  written(Caller, Program, Body, Outer, _, _),
        (   sub_term(Term, Body)
        ;   compound(Caller),
            arg(_, Caller, Argument),
            sub_term(Term, Argument)
        ),
        completes(Term, Head),
        Left is Depth - 1,
        passed_on(Subject, Caller-Outer, Program, Left, Names)
    ;   Names = Bindings
    ).
