:- use_module(library(plunit)).
:- use_module(library(sandbox), []).
:- use_module('../../agents/host', []).
:- use_module('../../agents/compiler/allowed').
:- use_module('../../agents/runtime/reports').
:- use_module('../../agents/runtime/state/mailbox', [wire_term/2]).
:- use_module('../../agents/compiler/sandbox', [compile_goal/4]).

:- begin_tests(sandbox).

compiled(Goal, Safe) :-
    compile_goal(Goal, none, place(program, none, none), Safe).

test(everything_allowed_exists, Missing == []) :-
    findall(Name/Arity,
            ( allowed(Name/Arity, Module),
              functor(Head, Name, Arity),
              \+ predicate_property(Module:Head, defined)
            ),
            Missing).

% Whatever goal or closure an allowed predicate takes, it never gets the program's own term.
test(no_goal_argument_passes_unchecked, Leaks == []) :-
    findall(Goal,
            ( allowed(Name/Arity, Module),
              functor(Goal, Name, Arity),
              predicate_property(Module:Goal, meta_predicate(Modes)),
              arg(N, Modes, Mode),
              \+ memberchk(Mode, [+, -, ?]),
              arg(N, Goal, halt),
              \+ ( compiled(Goal, Safe),
                   forall(holds_halt(Safe, Holder), memberchk(Holder, [halt/0, closure(halt)]))
                 )
            ),
            Leaks).

holds_halt(Term, Holder) :-
    sub_term(Holder, Term),
    compound(Holder),
    arg(_, Holder, Argument),
    Argument == halt.

test(goals_compiled_in_line_keep_their_meaning,
     [ forall(member(Goal,
                     [ ( once(member(X, [1, 2])) ; X = 3 ),
                       ( member(X, [1, 2]), once(!) ),
                       ( ignore(( !, fail )) ; X = 1 ),
                       ( member(X, [1, 2]), not(( !, X == 1 )) ),
                       ( member(X, [1, 2, 3]), forall(( member(Y, [2, 3]), ! ), ( !, X >= Y )) )
                     ])),
       true(Found =@= Expected)
     ]) :-
    compiled(Goal, Safe),
    findall(X, Safe, Found),
    findall(X, Goal, Expected).

test(rewriting_adds_no_variables, After == Before) :-
    Goal = (catch(member(_, _), _, _), maplist([X]>>(X > 1), _), \+ format("~w", [_])),
    term_variables(Goal, Before),
    compiled(Goal, Safe),
    term_variables(Safe, After).

test(text_from_another_platform_is_a_term_or_one_atom,
     Terms == [f(1, 'A'), 'Hello', 'a. halt.', 'f(', '']) :-
    maplist(wire_term, ['f(1, \'A\').', 'Hello', 'a. halt.', 'f(', ''], Terms).

test(printed_text_cannot_divide_a_record, Text == "a b c [0m\n") :-
    plain_text('a\x1e\b\x1f\c\e[0m\n', Text).

:- end_tests(sandbox).
