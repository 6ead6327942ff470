:- module(sc2eis_goal_source,
          [ item/2,                     % ?File, ?Item
            uses/4,                     % ?File, ?Role, ?Used, ?Site
            read_prolog/6,              % +Shape, +Program, +Prolog, +Bindings0, -Bindings, -Fragment
            read_terms/5,               % +Program, +Prolog, +Bindings0, -Bindings, -Terms
            file_item/3,                % +Program, +File, -Item
            fragment_goal/3,            % +Program, +Fragment, -Safe
            fragment_parts/2,           % +Fragment, -Parts
            object/3                    % +Site, +Program, +Problem
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../../compiler/layout').
:- use_module('../../compiler/lint', [complain/3, facts_in/2]).
:- use_module('../../compiler/programs', [source_text/2]).
:- use_module('../../compiler/reader', [definition//3, is_indicator/1]).
:- use_module('../../compiler/sandbox', [compile_goal/4]).
:- use_module(syntax).

/** <module> GOAL's syntax trees, and the Prolog inside them

The host asserts each file's items. A file is known by its first site.

    Item      = option(Word, Word) | macro(Word, Prolog, Condition) | module(Word, Prolog, Body)
              | action(Word, Prolog, Word, Pre, [Word-Post]) | test([Call], [Check]) | run([Name], [Step])
    Body      = block([rule(Site, End, if | forall | listall(Word), Condition, Body)]) | actions([Call])
    Condition = [Literal]
    Literal   = Call | done(Call) | not(Literal)
    Call      = call(Site, Selector, Name, Prolog)
    Check     = check(Site, pre | post | always | never | eventually | leadsto(Condition), Condition)
    Step      = step(Site, actions([Call]), Condition)
    Word      = word(Site, Atom)
    Prolog    = prolog(Site, Text)

A part that is left out is `none`. Bindings pairs the names of a rule's variables with them, in the
order that they appear. A fragment is fragment(Term, Layout, Site).
*/

%!  item(?File, ?Item) is nondet.

%!  uses(?File, ?Role, ?Used, ?Site) is nondet.

:- dynamic item/2, uses/4.

:- dynamic file_readings/2.             % File, Readings; the same for each program

%!  read_prolog(+Shape, +Program, +Prolog, +Bindings0, -Bindings, -Fragment) is det.
%
%   Reads Prolog as a `term` or as a `list`. What cannot be read is reported, and stands as a
%   fragment that causes no more complaints.

read_prolog(Shape, _, none, Bindings, Bindings, fragment(Empty, none, 0)) :-
    shape(Shape, _, _, Empty).
read_prolog(Shape, Program, prolog(Site, Text), Bindings0, Bindings, fragment(Term, Layout, Site)) :-
    shape(Shape, Open, Close, Empty),
    atomics_to_string([Open, Text, Close, " ."], Whole),
    read_text(Program, Whole, [Reading|_]),
    (   Reading = term(Term, Read, Own)
    ->  foldl(share, Own, Bindings0, Bindings),
        (   Read = parentheses_term_position(_, _, Inner)
        ->  Layout = Inner
        ;   Layout = Read
        )
    ;   Term-Layout-Bindings = Empty-none-Bindings0,
        forall(\+ split_string(Text, "", " \t\n", [""]), unreadable(Reading, Site, Program))
    ).

shape(term, "(", ")", true).
shape(list, "[", "]", []).

share(Name=Variable, Bindings0, Bindings) :-
    (   memberchk(Name=Known, Bindings0)
    ->  Variable-Bindings = Known-Bindings0
    ;   append(Bindings0, [Name=Variable], Bindings)
    ).

unreadable(unreadable(Offset, Why), Start, Program) :-
    Site is Start + Offset,
    object(Site, Program, problem(syntax, [Why])).

%!  read_terms(+Program, +Prolog, +Bindings0, -Bindings, -Terms:list) is det.

read_terms(Program, Prolog, Bindings0, Bindings, Terms) :-
    read_prolog(list, Program, Prolog, Bindings0, Bindings, fragment(Read, _, Site)),
    (   is_list(Read)
    ->  Terms = Read
    ;   object(Site, Program, problem(syntax, [cannot_start_term])),
        Terms = []
    ).

%!  file_item(+Program, +File, -Item) is nondet.
%
%   Each clause(Body, Bindings, Fragment) and dynamic(Fragment) of a Prolog file. The term of
%   the fragment is a head.

file_item(Program, File, Item) :-
    (   file_readings(File, Readings)
    ->  true
    ;   source_text(File, Text),
        read_text(Program, Text, Readings),
        assertz(file_readings(File, Readings))
    ),
    member(Reading, Readings),
    (   Reading = term(Term, Layout, Bindings)
    ->  (   ( subsumes_term((:- _), Term) ; subsumes_term((?- _), Term) )
        ->  arg(1, Term, Directive),
            declared(Directive, fragment(Head, Layout, File), Program),
            Item = dynamic(fragment(Head, Layout, File))
        ;   phrase(definition(Term, Layout, place(Program, File, none)), [clause(Head, Body, Own, _)]),
            Item = clause(Body, Bindings, fragment(Head, Own, File))
        )
    ;   unreadable(Reading, File, Program),
        fail
    ).

declared(Directive, Fragment, Program) :-
    (   ground(Directive),
        Directive =.. [Kind, Indicators],
        memberchk(Kind, [dynamic, thread_local]),
        forall(facts_in(Indicators, Indicator), is_indicator(Indicator))
    ->  facts_in(Indicators, Name/Arity),
        functor(Head, Name, Arity),
        arg(1, Fragment, Head)
    ;   object(Fragment, Program, problem(bad_directive, [Directive])),
        fail
    ).

%!  fragment_goal(+Program, +Fragment, -Safe) is det.

fragment_goal(Program, fragment(Goal, Layout, Site), Safe) :-
    compile_goal(Goal, Layout, place(Program, Site, act/1), Safe).

%!  fragment_parts(+Fragment, -Parts:list) is det.
%
%   A fragment for each conjunct.

fragment_parts(Fragment, Parts) :-
    phrase(conjuncts(Fragment), Parts).

conjuncts(fragment(Term, Layout, Site)) -->
    (   { nonvar(Term),
          Term = (First, Others)
        }
    ->  { argument_layout(Layout, 1, FirstLayout),
          argument_layout(Layout, 2, OthersLayout)
        },
        conjuncts(fragment(First, FirstLayout, Site)),
        conjuncts(fragment(Others, OthersLayout, Site))
    ;   [fragment(Term, Layout, Site)]
    ).

%!  object(+Site, +Program, +Problem) is det.
%
%   Notes a mistake. Site may be a fragment.

object(Site, Program, Problem) :-
    (   Site = fragment(_, Layout, Start)
    ->  complain(Layout, place(Program, Start, act/1), Problem)
    ;   complain(0-0, place(Program, Site, act/1), Problem)
    ).
