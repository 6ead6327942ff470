:- module(sc2eis_goal_syntax,
          [ set_syntax/1,               % +Program
            read_text/3                 % +Program, +Text, -Readings
          ]).
:- use_module(library(dcg/basics), [blanks//0, digit//1, digits//1, eos//0, string//1]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../../compiler/reader', [read_standard/4]).

/** <module> Reads Prolog as GOAL writes it

GOAL has a parser of its own, for which `X\=-1` is a comparison and `not (p)` a call. So a text is
respelt before SWI-Prolog reads it. That only adds characters, and places are given without them.
*/

%!  set_syntax(+Program) is det.

set_syntax(Program) :-
    set_prolog_flag(Program:double_quotes, atom),
    op(100, xfx, Program:(@)),
    op(400, yfx, Program:[gcd, lcm]),
    op(500, yfx, Program:(><)).

%!  read_text(+Program, +Text, -Readings:list) is det.
%
%   Each is term(Term, Layout, Bindings) or unreadable(Offset, Why).

read_text(Program, Text, Readings) :-
    string_codes(Text, Written),
    once(phrase(respelt(Marked), Written)),
    places(Marked, 0, Codes, Offsets),
    Places =.. [places|Offsets],
    setup_call_cleanup(open_string(Codes, Stream),
                       readings(Stream, Program, Places, Readings),
                       close(Stream)).

% Offsets has the place in the written text of each code, and of the end.
places([], End, [], [End]).
places([Item|Items], Offset, [Code|Codes], [Offset|Offsets]) :-
    (   Item = added(Code)
    ->  Next = Offset
    ;   Code = Item,
        Next is Offset + 1
    ),
    places(Items, Next, Codes, Offsets).

readings(Stream, Program, Places, Readings) :-
    Options = [subterm_positions(Respelt), variable_names(Bindings)],
    catch(read_standard(Stream, Program, Read, Options), error(Error, Context), true),
    (   Read == end_of_file
    ->  Readings = []
    ;   (   var(Error)
        ->  mapsubterms(negative, Read, Term),
            mapsubterms(place(Places), Respelt, Layout),
            Reading = term(Term, Layout, Bindings)
        ;   (   Error-Context = syntax_error(Why)-stream(_, _, _, At)
            ->  true
            ;   Why = too_deeply_nested,
                character_count(Stream, At)
            ),
            place(Places, At, Offset),
            Reading = unreadable(Offset, Why)
        ),
        Readings = [Reading|Others],
        readings(Stream, Program, Places, Others)
    ).

negative(-(Number), Negative) :-
    number(Number),
    Negative is -Number.

place(Places, At, Offset) :-
    integer(At),
    functor(Places, _, Count),
    N is min(At + 1, Count),
    arg(N, Places, Offset).

respelt([]) -->
    eos.
respelt(Marked) -->
    token(Marked, Rest),
    !,
    respelt(Rest).

% Gives the token's codes as a difference list, in which added(Code) is one that was not written.
token(Marked, Rest) -->
    copied(kept, Marked, Rest).
token([Opening|Marked], Rest) -->
    [Quote],
    { memberchk(Quote-Opening, [0''' - 0''', 0'" - 0'", 0'` - 0'"]) },
    quoted(Quote, Opening, Marked, Rest).
token(Marked, Rest) -->
    copied(word, Word, []),
    { atom_codes(Name, Word) },
    after_word(Name, Word, Marked, Rest).
token(Marked, Rest) -->
    copied(symbols, Run, []),
    (   \+ ( gap, [Next], { memberchk(Next, `,)]|`) } ),     % where it is an atom
        { phrase(operators(Apart, After), Run) }
    ->  { Marked = Apart }
    ;   { append(Run, After, Marked) }
    ),
    (   needs_space(Run)
    ->  { After = [added(0' )|Rest] }
    ;   { After = Rest }
    ).
token([Code|Rest], Rest) -->
    [Code].

copied(Part, Codes, Rest, Text, After) :-
    call(Part, Text, After),
    !,
    up_to(Text, After, Codes, Rest).

up_to(Text, After, Codes, Rest) :-
    (   same_term(Text, After)
    ->  Codes = Rest
    ;   Text = [Code|Others],
        Codes = [Code|More],
        up_to(Others, After, More, Rest)
    ).

% All the blanks and comments up to the next token.
gap -->
    blanks,
    ( comment -> gap ; [] ).

comment --> "%", string(_), ( "\n" ; eos ).
comment --> "/*", string(_), ( "*/" ; eos ).

kept --> comment.
kept --> "0'", ( "\\", [_] ; "''" ; [_] ).

word -->
    [Code],
    { code_type(Code, csym) },
    ( word ; [] ).

symbols -->
    \+ "/*",
    [Code],
    { memberchk(Code, `+-*/\\^<>=~:.?@#$&`) },
    ( symbols ; [] ).

% A backslash that starts no escape stands for itself.
quoted(Quote, Closing, Marked, Rest) -->
    (   [Quote, Quote]
    ->  { Marked = [0'\\, Quote|More] },
        quoted(Quote, Closing, More, Rest)
    ;   [Quote]
    ->  { Marked = [Closing|Rest] }
    ;   "\\",
        [Code],
        { memberchk(Code, `abfnrtv\\'"\`\n`) }
    ->  { Marked = [0'\\, Code|More] },
        quoted(Quote, Closing, More, Rest)
    ;   [Code]
    ->  (   { memberchk(Code, [0'\\, Closing]) }
        ->  { Marked = [added(0'\\), Code|More] }
        ;   { Marked = [Code|More] }
        ),
        quoted(Quote, Closing, More, Rest)
    ;   { Marked = Rest }
    ).

after_word(dynamic, Word, Marked, Rest) -->
    \+ \+ "(",
    { append(Word, [added(0' )|Rest], Marked) }.
after_word(Name, Word, Marked, Rest) -->
    { Word = [First|_],
      code_type(First, prolog_atom_start),
      \+ memberchk(Name, [dynamic, is, mod, rem, div, rdiv, xor, gcd, lcm])
    },
    copied(gap, Gap, Rest),
    "(",
    { append(Word, [0'(|Gap], Marked) }.
after_word(Name, Word, [added(0'()|Marked], Rest) -->       % such as `table`, which is no operator
    { current_op(_, fx, system:Name) },
    \+ ( gap, ( word ; [Code], { memberchk(Code, `('"[`) } ) ),
    { append(Word, [added(0'))|Rest], Marked) }.
after_word(_, Word, Marked, Rest) -->
    { append(Word, Rest, Marked) }.

% GOAL takes the longest operator that it knows, and then goes on.
operators(Marked, Rest) -->
    { operator(Codes) },
    string(Codes),
    !,
    (   eos
    ->  { append(Codes, Rest, Marked) }
    ;   { append(Codes, [added(0' )|More], Marked) },
        operators(More, Rest)
    ).

operator(Codes) :-
    member(Codes, [ `\\=@=`, `-->`, `*->`, `\\==`, `@=<`, `@>=`, `=@=`, `=..`, `=:=`, `=\\=`,
                    `:-`, `?-`, `->`, `\\=`, `==`, `@<`, `@>`, `/\\`, `\\/`, `<<`, `=<`, `>>`, `>=`,
                    `><`, `**`, `//`, `\\+`, `=`, `:`, `@`, `<`, `>`, `^`, `+`, `-`, `*`, `/`, `\\`
                  ]).

% `\+(a, b)` negates a conjunction, and `-2 ** 2` is -4.
needs_space(Run) -->
    { append(_, `\\+`, Run) },
    \+ \+ "(".
needs_space(Run) -->
    { append(_, `-`, Run) },
    \+ \+ ( digit(_), digits(_), ( ".", digit(_), digits(_) ; [] ), gap, ( "**" ; "^" ) ).
