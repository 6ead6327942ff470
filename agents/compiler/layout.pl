:- module(sc2eis_layout,
          [ argument_layout/3,          % +Layout, +N, -ArgumentLayout
            word_layout/4,              % +Layout, +Text, +Word, -WordLayout
            site/3                      % +Layout, +Place, -Site
          ]).
:- use_module(library(lists), [nth1/3]).
:- use_module(library(occurs), [sub_term/2]).

/** <module> Where a term stands in its file

A layout is what read_term/3 gives as `subterm_positions`, or `none` for a term made at run time.
*/

%!  argument_layout(+Layout, +N, -ArgumentLayout) is det.
%
%   The layout of the Nth argument, or the whole term's if it is not known.

argument_layout(parentheses_term_position(_, _, Inner), N, Argument) :-
    !,
    argument_layout(Inner, N, Argument).
argument_layout(term_position(_, _, _, _, Arguments), N, Argument) :-
    nth1(N, Arguments, Argument),
    !.
argument_layout(Layout, _, Layout).

%!  word_layout(+Layout, +Text, +Word, -WordLayout) is semidet.
%
%   The first place within Layout at which the file's Text has this atom or variable.

word_layout(Layout, Text, Word, From-To) :-
    sub_term(From-To, Layout),
    Length is To - From,
    sub_atom(Text, From, Length, _, Word),
    !.

%!  site(+Layout, +Place, -Site) is det.
%
%   The host gives each file a first site. A term's site is that plus its offset in the file, or
%   `none` if it is in no file.

site(none, _, none) :-
    !.
site(Layout, place(_, First, _), Site) :-
    arg(1, Layout, Offset),
    Site is First + Offset.
