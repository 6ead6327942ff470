:- module(sc2eis_records,
          [ goal_expansion/2,           % +Goal, -Expanded
            field_position/3,           % +Type, +Field, -N
            new_record/3                % +Type, +Values, -Record
          ]).
:- use_module(library(apply), [maplist/2, maplist/3, maplist/4]).
:- use_module(library(error), [existence_error/2]).
:- use_module(library(lists), [nth1/3]).
:- use_module('../../compiler/contract', [message_fields/2]).

/** <module> Terms whose arguments have names

In a file that imports this one, these goals become unifications and built-ins when it is loaded.

    fields(Type, Record, [Field=Value, ...])        Record has these values
    with_fields(Type, Old, [Field=Value, ...], New) New is Old, but for these values
    set_field(Type, Record, Field, Value)           changes Record for good, to a copy of Value
    link_field(Type, Record, Field, Value)          the same with no copy, for use between turns
    try_field(Type, Record, Field, Value)           the same until backtracking
    current(Type, Record)                           the running `agent`, or the present `round`

fields/2 and set_field/3 leave out the record, and mean the current one. The contract's messages
are records too.
*/

%!  layout(?Type, ?Fields:list) is nondet.
%
%   Declares a record. Each of Fields is Name=InitialValue.

%!  macro(+Goal, -Expanded) is semidet.
%
%   Other files add their own goals that are too frequent to be calls.

:- multifile layout/2, macro/2.

%!  goal_expansion(+Goal, -Expanded) is semidet.

goal_expansion(Goal, Expanded) :-
    macro(Goal, Expanded).

macro(current(Type, Record), b_getval(Variable, Record)) :-
    atom_concat(sc2eis_, Type, Variable).
macro(fields(Type, Values), (current(Type, Record), fields(Type, Record, Values))).
macro(fields(Type, Record, Values), Record = Term) :-
    general(Type, Term),
    maplist(has_value(Type, Term), Values).
macro(with_fields(Type, Old, Values, New), (Old = Before, New = After)) :-
    general(Type, Before),
    names(Type, Names),
    Before =.. [Type|Kept],
    maplist(given_or_kept(Values), Names, Kept, Arguments),
    After =.. [Type|Arguments],
    general(Type, Checked),
    maplist(has_value(Type, Checked), Values).
macro(set_field(Type, Field, Value), (current(Type, Record), set_field(Type, Record, Field, Value))).
macro(set_field(Type, Record, Field, Value), nb_setarg(N, Record, Value)) :-
    field_position(Type, Field, N).
macro(link_field(Type, Record, Field, Value), nb_linkarg(N, Record, Value)) :-
    field_position(Type, Field, N).
macro(try_field(Type, Record, Field, Value), setarg(N, Record, Value)) :-
    field_position(Type, Field, N).

has_value(Type, Term, Field=Value) :-
    field_position(Type, Field, N),
    arg(N, Term, Value).

given_or_kept(Values, Name, Kept, Value) :-
    (   memberchk(Name=Given, Values)
    ->  Value = Given
    ;   Value = Kept
    ).

general(Type, Term) :-
    names(Type, Names),
    length(Names, Arity),
    functor(Term, Type, Arity).

%!  field_position(+Type, +Field, -N) is det.

field_position(Type, Field, N) :-
    names(Type, Names),
    (   nth1(N, Names, Field)
    ->  true
    ;   existence_error(field, Type:Field)
    ).

names(Type, Names) :-
    (   layout(Type, Fields)
    ->  maplist(arg(1), Fields, Names)
    ;   message_fields(Type, Names)
    ->  true
    ;   existence_error(record, Type)
    ).

%!  new_record(+Type, +Values:list, -Record) is det.
%
%   The fields that Values leaves out have their initial values.

new_record(Type, Values, Record) :-
    once(layout(Type, Fields)),
    maplist(initial(Values), Fields, Arguments),
    Term =.. [Type|Arguments],
    duplicate_term(Term, Record).

initial(Values, Name=Initial, Value) :-
    given_or_kept(Values, Name, Initial, Value).
