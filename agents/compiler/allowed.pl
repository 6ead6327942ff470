:- module(sc2eis_allowed,
          [ allowed/2,                  % ?Name/Arity, ?Module
            allowed_library/1,          % ?Name
            synonym/2,                  % ?Old, ?Goal
            makes_text/1,               % ?Name
            is_fixed/1                  % +Head
          ]).
:- use_module(library(lists), [member/2]).

/** <module> The part of SWI-Prolog that programs may call

This is a list of what is allowed, so that no new release can add a way out. None of it reaches
files, the network, the clock, other threads, or state that outlives the call.
*/

%!  allowed(?Indicator, ?Module) is nondet.
%
%   Programs may call the predicate Indicator, which Module defines.

:- dynamic allowed/2.

built_in([ true/0, fail/0, false/0, !/0, repeat/0, once/1, ignore/1, not/1,
           forall/2, findall/3, findall/4, findnsols/4, bagof/3, setof/3,
           (=)/2, (\=)/2, (==)/2, (\==)/2, (@<)/2, (@>)/2, (@=<)/2, (@>=)/2, (=@=)/2, (\=@=)/2,
           compare/3, unify_with_occurs_check/2, subsumes_term/2,
           (is)/2, (<)/2, (>)/2, (=<)/2, (>=)/2, (=:=)/2, (=\=)/2,
           succ/2, plus/3, between/3, divmod/4,
           var/1, nonvar/1, atom/1, number/1, atomic/1, compound/1, callable/1, is_list/1,
           integer/1, float/1, string/1, ground/1, acyclic_term/1, cyclic_term/1,
           functor/3, arg/3, (=..)/2, compound_name_arity/3, compound_name_arguments/3,
           copy_term/2, term_variables/2, term_hash/2,
           length/2, memberchk/2, msort/2, sort/2, sort/4, keysort/2,
           atom_codes/2, atom_chars/2, char_code/2, atom_length/2, atom_number/2, atom_string/2,
           atom_concat/3, atomic_list_concat/2, atomic_list_concat/3, sub_atom/5,
           upcase_atom/2, downcase_atom/2, char_type/2, code_type/2, name/2,
           number_codes/2, number_chars/2, number_string/2,
           string_concat/3, string_length/2, string_chars/2, string_codes/2, string_code/3,
           string_lower/2, string_upper/2, sub_string/5, split_string/4, text_to_string/2,
           term_to_atom/2, term_string/2, atom_to_term/3
         ]).

% library(Name, Exports): `all`, or those that are allowed.
library(aggregate, [aggregate/3, aggregate/4, aggregate_all/3, aggregate_all/4, foreach/2]).
library(apply, all).
library(assoc, all).
library(dif, [dif/2]).
library(heaps, all).
library(lists, all).
library(ordsets, all).
library(pairs, all).
library(random, [ random/1, random/3, random_between/3, random_member/2, random_select/3,
                  random_permutation/2, maybe/0, maybe/1, maybe/2
                ]).
library(solution_sequences, [distinct/1, distinct/2, limit/2, offset/2, order_by/2, call_nth/2]).
library(sort, [predsort/3]).
library(yall, []).

%!  allowed_library(?Name) is nondet.
%
%   A program may name library(Name) in use_module, though it has no need to.

allowed_library(Name) :-
    library(Name, _).

%!  synonym(?Old, ?Goal) is nondet.
%
%   Older programs write Old for Goal.

synonym(abs(X, Y),             Y is abs(X)).
synonym(concat_atom(L, A),     atomic_list_concat(L, A)).
synonym(concat_atom(L, S, A),  atomic_list_concat(L, S, A)).
synonym(string_to_atom(S, A),  atom_string(A, S)).
synonym(sumlist(L, Sum),       sum_list(L, Sum)).
synonym(truncate(X, Y),        Y is truncate(X)).

%!  makes_text(?Name) is nondet.
%
%   The built-in can make a long atom. Atoms are outside the stack, and so outside its limit.

makes_text(Name) :-
    member(Name, [ atom_concat, atomic_list_concat, atom_codes, atom_chars, atom_string, name,
                   term_to_atom, term_string, string_concat, upcase_atom, downcase_atom, sub_atom
                 ]).

%!  is_fixed(+Head) is semidet.
%
%   Head belongs to Prolog's core, and no program can define it.

is_fixed(Head) :-
    functor(Head, Name, Arity),
    (   memberchk(Name, [(:), (:-), (-->), (=>), (?-), (*->), '|', '[|]', [], call])
    ;   sub_atom(Name, 0, _, _, $)
    ;   current_predicate(system:Name/Arity),
        predicate_property(system:Head, iso)
    ),
    !.

exported(Indicator, system) :-
    built_in(Indicators),
    member(Indicator, Indicators).
exported(Indicator, Module) :-
    library(Module, Allowed),
    use_module(library(Module), []),
    (   Allowed == all
    ->  module_property(Module, exports(Indicators))
    ;   Indicators = Allowed
    ),
    member(Indicator, Indicators).

:- forall(exported(Indicator, Module), assertz(allowed(Indicator, Module))).
