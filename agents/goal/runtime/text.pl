:- module(sc2eis_goal_text,
          [ text_goal/2,                % +Goal, -Call
            must_be_text/1              % @Sink
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../../builtins/printing', [print_goal/2, say/2]).
:- use_module('../../compiler/sandbox', [safe_goal/2]).
:- use_module('../../runtime/limits', [must_be_short/1]).

/** <module> GOAL's built-ins that read and write text

The only stream is the agent's output, and no option may name a goal or a module.
*/

%!  text_goal(+Goal, -Call) is semidet.

text_goal(Goal, sc2eis_goal_text:Call) :-
    functor(Goal, Name, Arity),
    functor(General, Name, Arity),
    (   version(General, Own)
    ->  General = Goal,
        Call = (must_be_short(Goal), Own)
    ;   Goal =.. [Name, Stream|Arguments],
        memberchk(Name, [ flush_output, nl, portray_clause, print, put_char, put_code, tab, write,
                          write_canonical, write_term, writeln, writeq
                        ]),
        Short =.. [Name|Arguments],
        \+ print_goal(General, _),
        ( print_goal(Short, Own) ; text_goal(Short, Own) )
    ->  Call = (must_be_output(Stream), Own)
    ).

version(current_output(Stream),         Stream = user_output).
version(flush_output,                   true).
version(tab(Width),                     ( N is max(0, Width), must_be_short_run(N), said(tab(N)) )).
version(put_char(Char),                 said(put_char(Char))).
version(put_code(Code),                 said(put_code(Code))).
version(write_canonical(T),             said(write_canonical(T))).
version(portray_clause(T),              said(portray_clause(T))).
version(write_term(T, Options),         ( must_be_plain(Options), said(write_term(T, Options)) )).
version(print_message(Kind, T),         forall(Kind \== silent, say("~w: ~q~n", [Kind, T]))).
version(with_output_to(Sink, G),        captured(Sink, G)).
version(write_length(T, N, Options),    ( must_be_plain(Options), write_length(T, N, Options) )).
version(term_string(T, S, Options),     ( must_be_plain(Options), term_string(T, S, Options) )).
version(read_term_from_atom(A, T, Os),  ( must_be_plain(Os), term_string(T, A, Os) )).
version(normalize_space(Sink, Text),    ( must_be_text(Sink), normalize_space(Sink, Text) )).
version(wildcard_match(P, Text),        matches(P, Text, [])).
version(wildcard_match(P, Text, Os),    matches(P, Text, Os)).

said(Goal) :-
    with_output_to(string(Text), Goal),
    say("~w", [Text]).

captured(Sink, Goal) :-
    must_be_text(Sink),
    safe_goal(call(Goal), Safe),
    (   nb_current(sc2eis_capturing, Before)
    ->  true
    ;   Before = false
    ),
    b_setval(sc2eis_capturing, true),
    with_output_to(Sink, Safe),
    b_setval(sc2eis_capturing, Before).

% Matching backtracks at each star and each choice, in one step that nothing can interrupt.
matches(Pattern, Text, Options) :-
    atom_length(Text, Length),
    atom_length(Pattern, Size),
    atom_codes(Pattern, Codes),
    findall(Code, ( member(Code, Codes), memberchk(Code, `*{`) ), Choices),
    length(Choices, Count),
    (   Count * log(2 + max(Length, Size)) < log(1.0e9)
    ->  wildcard_match(Pattern, Text, Options)
    ;   throw(problem(limit, [work]))
    ).

must_be_short_run(Width) :-
    (   Width < 1000
    ->  true
    ;   throw(problem(limit, [output]))
    ).

must_be_output(Stream) :-
    must_be_among(Stream, [user_output, user_error, current_output]).

%!  must_be_text(@Sink) is det.

must_be_text(Sink) :-
    must_be_among(Sink, [atom(_), string(_), codes(_), codes(_, _), chars(_), chars(_, _)]).

must_be_plain(Options) :-
    must_be(list, Options),
    maplist(must_be_plain_option, Options).

must_be_plain_option(Option) :-
    must_be_among(Option, [ double_quotes(_), fullstop(_), ignore_ops(_), max_depth(_),
                            max_length(_), nl(_), numbervars(_), priority(_), quoted(_),
                            singletons(_), spacing(_), variable_names(_), variables(_)
                          ]).

must_be_among(Term, Forms) :-
    (   member(Form, Forms),
        subsumes_term(Form, Term)
    ->  true
    ;   throw(problem(forbidden, [Term]))
    ).
