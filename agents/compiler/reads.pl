:- module(sc2eis_reads,
          [ anonymous/3,                % +Term, +Bindings, -Variables
            with_anonymous/3,           % +Term, +Bindings, :Goal
            count_as_read/1,            % +Term
            count_as_unread/2,          % +Term, +Written
            note_reads/2,               % +Goal, +Layout
            note_positions/2            % +Name, +Positions
          ]).
:- use_module(library(apply), [exclude/3, maplist/2]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module('../runtime/reports', [emit/1]).
:- use_module(vocabulary).

/** <module> Which arguments of the percepts a program reads

The host asks the connector for those alone. Only an anonymous variable goes unread, and only where
nothing but its own goal can see its value. While a clause is compiled, such a variable has an
attribute.
*/

:- meta_predicate with_anonymous(+, +, 0).

%!  anonymous(+Term, +Bindings:list, -Variables:list) is det.
%
%   Those of Term that stand once, and have no name in Bindings.

anonymous(Term, Bindings, Variables) :-
    term_singletons(Term, Singletons),
    exclude(is_named(Bindings), Singletons, Variables).

%!  with_anonymous(+Term, +Bindings:list, :Goal) is semidet.
%
%   Goal compiles Term, whose named variables are in Bindings.

with_anonymous(Term, Bindings, Goal) :-
    anonymous(Term, Bindings, Anonymous),
    maplist(mark, Anonymous),
    call(Goal),
    count_as_read(Anonymous).

is_named(Bindings, Variable) :-
    member(_=Named, Bindings),
    Named == Variable.

mark(Variable) :-
    put_attr(Variable, sc2eis_reads, unread).

attr_unify_hook(_, _).

%!  count_as_read(+Term) is det.
%
%   Term goes to a predicate that may group, compare or share its variables.

count_as_read(Term) :-
    term_attvars(Term, Variables),
    maplist(unmark, Variables).

unmark(Variable) :-
    del_attr(Variable, sc2eis_reads).

%!  count_as_unread(+Term, +Written) is det.
%
%   The variables of Term that are not in Written stand for arguments that were left out.

count_as_unread(Term, Written) :-
    term_variables(Written, Given),
    term_variables(Given-Term, All),
    append(Given, LeftOut, All),
    maplist(mark, LeftOut).

%!  note_reads(+Goal, +Layout) is det.
%
%   Goal is a percept or a predicate of the agent language. At run time it does nothing.

note_reads(Goal, Layout) :-
    (   Layout == none
    ->  true
    ;   helper_reads(Goal, Fields)
    ->  message_fields(status, All),
        findall(N, ( nth1(N, All, Field), memberchk(Field, Fields) ), Positions),
        note_positions(status, Positions)
    ;   \+ \+ percept(_, Goal, _)
    ->  findall(N, ( arg(N, Goal, Argument), \+ get_attr(Argument, sc2eis_reads, _) ), Positions),
        functor(Goal, Name, _),
        note_positions(Name, Positions)
    ;   true
    ).

helper_reads(condition(_),        [conditions]).
helper_reads(position(_, _),      [x, y]).
helper_reads(distanceTo(_, _, _), [x, y]).
helper_reads(closest(_, _, _),    [x, y]).

%!  note_positions(+Name, +Positions:list) is det.
%
%   The program reads these arguments of a percept. The name `any` stands for all of all percepts.

note_positions(Name, Positions) :-
    emit([reads, Name|Positions]).
