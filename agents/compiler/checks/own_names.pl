:- module(sc2eis_own_names,
          [ names_own/2,                % +Goal, -Name
            check_tables/1              % +Program
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [contains_var/2, occurrences_of_var/3, sub_term/2]).
:- use_module(library(ordsets), [ord_memberchk/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../lint', [facts_in/2]).
:- use_module('../programs', [library_file/1]).
:- use_module('../vocabulary', [makes/2, word/2]).
:- use_module(clauses).

/** <module> Finds the types and upgrades that a program takes for its own side's
*/

%!  names_own(+Goal, -Name) is nondet.
%
%   If Name is a type or an upgrade, then Goal is about the player's own. Name may be a variable.

names_own(Goal, Name) :-
    compound(Goal),
    compound_name_arity(Goal, Predicate, _),
    memberchk(Predicate, [ self, count, own, friendly, researching, trainingStarted,
                           trainingFinished, constructionFinished, died, reserve,
                           researchUnderway, freeProducer
                         ]),
    arg(_, Goal, Name).

%!  check_tables(+Program) is det.
%
%   Mentions the atoms in a table such as `step(14, [pylon])`, if every rule that reads that column
%   takes them for names of its own side's.

check_tables(Program) :-
    findall(Name/Arity-N,
            ( written(Row, Program, _, _, _, File),
              \+ library_file(File),
              compound(Row),
              arg(N, Row, Cell),
              once(( atom_in(Cell, Atom), word(purchase, Atom) )),
              functor(Row, Name, Arity)
            ),
            Found),
    sort(Found, Columns),
    forall(( member(Column, Columns), is_own_column(Program, Column) ),
           check_column(Program, Column)).

atom_in(Cell, Atom) :-
    sub_term(Atom, Cell),
    atom(Atom).

is_own_column(Program, Name/Arity-N) :-
    functor(Call, Name, Arity),
    arg(N, Call, Cell),
    findall(Use,
            ( written(Head, Program, Body, _, _, File),
              once(( sub_term(Term, Body), subsumes_term(Call, Term) )),
              Place = place(Program, File, none),
              goal_in(Body, none, Place, own(Call), _),
              var(Cell),
              \+ occurrences_of_var(Cell, Head-Body, 1),
              ( is_own(Cell, Head-Body, Place, 4) -> Use = own ; Use = other )
            ),
            Uses),
    sort(Uses, [own]).

% The clause gives Variable, or a part of it, to a goal or an action that is about its own side.
is_own(Variable, Head-Body, Place, Depth) :-
    (   Head = act(Choice),
        facts_in(Choice, Action),
        nonvar(Action),
        Action =.. [Verb, Same|_],
        Same == Variable,
        ( Verb == research ; makes(Verb, _) )
    ;   goal_in(Body, none, Place, Goal, _),
        contains_var(Variable, Goal),
        takes_as_own(Goal, Variable, Head-Body, Place, Depth)
    ),
    !.

takes_as_own(given(Goal), Variable, _, _, _) :-
    names_own(Goal, Same),
    Same == Variable.
takes_as_own(Goal, Variable, Clause, Place, Depth) :-
    succ(Left, Depth),
    (   Goal = given(Given),
        member(Given, [member(Part, Whole), flatten(Whole, Part), Whole = Part, Part = Whole]),
        Whole == Variable
    ->  term_variables(Part, Parts),
        member(Each, Parts),
        is_own(Each, Clause, Place, Left)
    ;   Goal = own(Call),
        arg(N, Call, Same),
        Same == Variable,
        functor(Call, Name, Arity),
        functor(Head, Name, Arity),
        Place = place(Program, _, _),
        written(Head, Program, Body, _, _, File),
        arg(N, Head, Parameter),
        var(Parameter),
        is_own(Parameter, Head-Body, place(Program, File, none), Left)
    ).

check_column(Program, Name/Arity-N) :-
    functor(Row, Name, Arity),
    arg(N, Row, Cell),
    findall(Atom, has_meaning(Atom, Program, Name/Arity), Found),
    sort(Found, Meaningful),
    Listed = ( written(Row, Program, _, _, Layout, File),
               \+ library_file(File),
               atom_in(Cell, Atom)
             ),
    forall(( distinct(Atom, Listed),
             ( word(purchase, Atom) -> true ; \+ ord_memberchk(Atom, Meaningful) )
           ),
           mention(Layout, place(Program, File, none), listed_name, [Atom, Name/Arity-N])).

% Such as `none` or `expand`, which some rule looks out for.
has_meaning(Atom, Program, Table) :-
    written(Head, Program, Body, _, _, _),
    functor(Head, Name, Arity),
    Name/Arity \== Table,
    atom_in(Head-Body, Atom).
