:- module(sc2eis_goal_builders,
          [ check_builders/1            % +Program
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../../compiler/allowed', [allowed/2]).
:- use_module('../../compiler/vocabulary', [declared/4]).
:- use_module('../runtime/messages', [mood/3]).
:- use_module(source).

/** <module> Finds a rule by which all of a definition's agents build at once

It stands in the main or event module, and rests only on global percepts and on messages that go to
all. Anything else might single one out. Whether workers run it is for the host to judge.
*/

%!  check_builders(+Program) is det.

check_builders(Program) :-
    forall(( member(Hook, [main, event]),
             Program:'$hook'(Hook, File),
             item(File, module(_, _, Body)),
             \+ sub_term(call(_, _, 'exit-module', _), Body),
             builds(Body, Program, Site),
             \+ is_guarded(File, Program)
           ),
           object(Site, Program, problem(all_build, []))).

builds(actions([call(Site, _, build, _)|_]), _, Site).
builds(block(Rules), Program, Site) :-
    member(rule(_, _, _, Condition, Body), Rules),
    sub_term(call(_, _, build, _), Body),
    forall(member(Literal, Condition), is_alike(Literal, Program)),
    builds(Body, Program, Site).

is_guarded(File, Program) :-
    uses(File, actionspec, Specifications, _),
    item(Specifications, action(word(_, build), _, _, Pre, _)),
    \+ query(Program, Pre, true).

is_alike(call(_, _, true, none), _).
is_alike(not(Literal), Program) :-
    is_alike(Literal, Program).
is_alike(call(_, _, Name, Prolog), Program) :-
    read_prolog(term, Program, Prolog, [], _, Whole),
    fragment_parts(Whole, Parts),
    forall(member(fragment(Part, _, _), Parts),
           ( callable(Part), ( is_plain_test(Part) ; is_shared(Name, Part, Program) ) )).

is_plain_test(Goal) :-
    functor(Goal, Name, Arity),
    allowed(Name/Arity, Module),
    memberchk(Module, [system, lists]),
    \+ predicate_property(Module:Goal, meta_predicate(_)),
    \+ ( sub_term(Part, Goal), callable(Part), memberchk(Part, [random(_), random_float]) ).

is_shared(percept, Percept, _) :-
    functor(Percept, Name, Arity),
    functor(General, Name, Arity),
    declared(global, General, _, _).
is_shared(Sent, Message, Program) :-
    mood(_, Sent, Mood),
    findall(Selector,
            ( item(_, Item),
              sub_term(call(_, Selector, Send, Prolog), Item),
              mood(Send, _, Mood),
              query(Program, Prolog, Message)
            ),
            [First|Others]),
    forall(member(Selector, [First|Others]), memberchk(Selector, [all, allother])).

query(Program, Prolog, Term) :-
    read_prolog(term, Program, Prolog, [], _, fragment(Term, _, _)).
