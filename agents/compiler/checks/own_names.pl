:- module(sc2eis_own_names,
          [ names_own/2,                % +Goal, -Name
            check_tables/1              % +Program
          ]).
:- use_module(library(lists), [member/2]).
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
                           trainingFinished, constructionFinished, died, reserve
                         ]),
    arg(_, Goal, Name).

%!  check_tables(+Program) is det.
%
%   Mentions the names in a table such as `step(14, pylon)`, if a rule takes them for its own.

check_tables(Program) :-
    findall(Column, own_column(Program, Column), Found),
    sort(Found, Columns),
    forall(member(Column, Columns), check_column(Program, Column)).

own_column(Program, Name/Arity-N) :-
    written(Head, Program, Body, _, _, File),
    Body \== true,
    findall(Head-Body-Goal, goal_in(Body, none, place(Program, File, none), Goal, _), Copies),
    same_clause(Copies, Head-Body, Goals),
    (   member(given(Goal), Goals),
        names_own(Goal, Variable)
    ;   Head = act(Choice),
        facts_in(Choice, Action),
        nonvar(Action),
        Action =.. [Verb, Variable|_],
        once(( Verb == research ; makes(Verb, _) ))
    ),
    var(Variable),
    member(own(Table), Goals),
    compound(Table),
    arg(N, Table, Same),
    Same == Variable,
    functor(Table, Name, Arity).

% Gives the goals back the variables that they shared before findall/3 copied them.
same_clause([], _, []).
same_clause([Clause-Goal|Copies], Clause, [Goal|Goals]) :-
    same_clause(Copies, Clause, Goals).

check_column(Program, Name/Arity-N) :-
    functor(Row, Name, Arity),
    arg(N, Row, Atom),
    forall(( written(Row, Program, _, _, Layout, File),
             \+ library_file(File),
             atom(Atom),
             word(purchase, Atom)
           ),
           mention(Layout, place(Program, File, none), listed_name, [Atom, Name/Arity-N])).
