:- module(sc2eis_reader,
          [ read_program/3,             % +Program, +File, -Clauses
            read_standard/4,            % +Stream, +Program, -Term, +Options
            definition//3,              % +Term, +Layout, +Place
            is_indicator/1,             % +Term
            included/3                  % ?File, ?Name, ?Included
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(allowed).
:- use_module(layout).
:- use_module(lint, [complain/3, facts_in/2]).
:- use_module(programs, [feature/2, source_text/2]).

/** <module> Reads a program as terms, running none of it

The host reads the files and asserts their text. A file is known by its first site.
*/

%!  included(?File, ?Name, ?Included) is nondet.
%
%   Name in an include directive of File means the file Included, or `missing`.

:- dynamic included/3.

%!  read_program(+Program, +File, -Items:list) is det.
%
%   Each item is clause(Head, Body, Layout, File), dynamic(Name/Arity, Layout, File),
%   table(Name/Arity, Layout, File) or `unreadable`. Before each term stands names(Bindings).
%
%   @throws include(Site, Name) if the host has yet to say which file an include means.

read_program(Program, File, Items) :-
    phrase(file(File, Program, [File], _), Items).

file(File, Program, Seen0, Seen, Items, Rest) :-
    source_text(File, Text),
    setup_call_cleanup(open_string(Text, Stream),
                       terms(Stream, place(Program, File, none), Seen0, Seen, Items, Rest),
                       close(Stream)).

terms(Stream, Place, Seen0, Seen) -->
    { read_one(Stream, Place, Read) },
    (   { Read = term(Term, Layout, Bindings) }
    ->  (   { Term == end_of_file }
        ->  { Seen = Seen0 }
        ;   [names(Bindings)],
            item(Term, Layout, Place, Seen0, Seen1),
            terms(Stream, Place, Seen1, Seen)
        )
    ;   [unreadable],
        terms(Stream, Place, Seen0, Seen)
    ).

read_one(Stream, Place, Read) :-
    Place = place(Program, _, _),
    Options = [subterm_positions(Layout), singletons(Singletons), variable_names(Bindings)],
    catch(read_standard(Stream, Program, Term, Options), error(Error, Context), true),
    (   var(Error)
    ->  forall(( member(Name=_, Singletons), \+ sub_atom(Name, 0, _, _, '_') ),
               complain(Layout, Place, problem(singleton, [Name]))),
        Read = term(Term, Layout, Bindings)
    ;   (   Error = syntax_error(What),
            Context = stream(_, _, _, Offset)
        ->  true
        ;   What = too_deeply_nested,
            character_count(Stream, Offset)
        ),
        complain(Offset-Offset, Place, problem(syntax, [What])),
        Read = unreadable
    ).

%!  read_standard(+Stream, +Program, -Term, +Options) is det.
%
%   Like read_term/3, but SWI-Prolog's dicts are a syntax error, and in a plain program so is
%   `name()`. Options must ask for the subterm positions.

read_standard(Stream, Program, Term, Options) :-
    read_term(Stream, Term, [module(Program), quasi_quotations(_)|Options]),
    (   sub_term(Part, Term),
        compound(Part),
        (   is_dict(Part)
        ->  What = dicts_are_not_supported
        ;   compound_name_arity(Part, _, 0),
            feature(Program, plain),
            What = empty_brackets
        )
    ->  memberchk(subterm_positions(Layout), Options),
        arg(1, Layout, Offset),
        throw(error(syntax_error(What), stream(Stream, _, _, Offset)))
    ;   true
    ).

item(Term, Layout, Place, Seen0, Seen) -->
    (   { nonvar(Term),
          (   Term = (:- Directive)
          ;   Term = (?- Directive)
          )
        }
    ->  directive(Directive, Layout, Place, Seen0, Seen)
    ;   definition(Term, Layout, Place),
        { Seen = Seen0 }
    ).

%!  definition(+Term, +Layout, +Place)// is det.
%
%   The clause that Term states.

definition(Term, Layout, Place) -->
    { Place = place(_, File, _) },
    (   { var(Term) }
    ->  [clause(Term, true, Layout, File)]
    ;   { Term = (_ --> _) }
    ->  (   { catch(dcg_translate_rule(Term, Rule), _, fail) }
        ->  { arg(1, Layout, Offset) },
            definition(Rule, Offset-Offset, Place)
        ;   { complain(Layout, Place, problem(not_a_head, [Term])) }
        )
    ;   { Term = (Head :- Body) }
    ->  [clause(Head, Body, Layout, File)]
    ;   { arg(1, Layout, From),
          arg(2, Layout, To)
        },
        [clause(Term, true, term_position(From, To, To, To, [Layout, From-To]), File)]
    ).

directive(Directive, Layout, Place, Seen0, Seen) -->
    (   { nonvar(Directive),
          catch(included_name(Directive, Name), _, fail)
        }
    ->  inclusion(Name, Layout, Place, Seen0, Seen)
    ;   { Seen = Seen0 },
        (   { ground(Directive) },
            declaration(Directive, Layout, Place)
        ->  []
        ;   { complain(Layout, Place, problem(bad_directive, [Directive])) }
        )
    ).

% The host has libraries of its own, which are included like a bot's files.
included_name(include(Spec), Name) :-
    file_name(Spec, Name).
included_name(use_module(library(Library)), Name) :-
    atom(Library),
    \+ allowed_library(Library),
    atom_concat('library:', Library, Name).

file_name(Spec, Name) :-
    (   nonvar(Spec),
        Spec = Folder/File
    ->  file_name(Folder, Start),
        atomic_list_concat([Start, File], /, Name)
    ;   atomic(Spec),
        atom_string(Name, Spec)
    ).

% Each file is read once, however often it is included.
inclusion(Name, Layout, Place, Seen0, Seen) -->
    { Place = place(Program, File, _),
      (   included(File, Name, Included)
      ->  true
      ;   site(Layout, Place, Site),
          throw(include(Site, Name))
      )
    },
    (   { Included == missing }
    ->  [unreadable],
        { Seen = Seen0 }
    ;   { memberchk(Included, Seen0) }
    ->  { Seen = Seen0 }
    ;   file(Included, Program, [Included|Seen0], Seen)
    ).

declaration(Directive, Layout, place(_, File, _), Items, Rest) :-
    Directive =.. [Kind, Indicators],
    memberchk(Kind, [dynamic, table]),
    findall(Indicator, facts_in(Indicators, Indicator), Each),
    forall(member(Indicator, Each), is_indicator(Indicator)),
    findall(Item,
            ( member(Indicator, Each),
              Item =.. [Kind, Indicator, Layout, File]
            ),
            Items, Rest).
declaration(discontiguous(_), _, _) -->
    [].
declaration(encoding(utf8), _, _) -->
    [].
declaration(Import, _, _) -->
    { (   Import = use_module(library(Name))
      ;   Import = use_module(library(Name), _)
      ),
      allowed_library(Name)
    }.
declaration(op(Priority, Type, Names), _, place(Program, _, _)) -->
    { forall(facts_in(Names, Name),
             ( atom(Name),
               catch(op(Priority, Type, Program:Name), _, fail)
             ))
    }.

%!  is_indicator(+Term) is semidet.

is_indicator(Name/Arity) :-
    atom(Name),
    integer(Arity),
    between(0, 255, Arity).
