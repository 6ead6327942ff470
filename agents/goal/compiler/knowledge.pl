:- module(sc2eis_goal_knowledge,
          [ define_knowledge/3,         % +Program, +Files, +KnowledgeFiles
            stated_facts/3              % +Program, +File, -Fragments
          ]).
:- use_module(library(lists), [member/2, nextto/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../../compiler/layout').
:- use_module('../../compiler/lint', [complain/3]).
:- use_module('../../compiler/loader', [declare/4, objection/3]).
:- use_module('../../compiler/programs').
:- use_module('../../compiler/reader', [read_program/3]).
:- use_module('../../compiler/sandbox', [compile_goal/4]).
:- use_module('../runtime/models').
:- use_module(checks, [check_query/4]).
:- use_module(source).

/** <module> A GOAL agent's predicates

Knowledge is compiled twice: into the program, where it rests on the agent's beliefs, and into the
twin of models.pl.
*/

:- dynamic stated/3.                    % Program, File, Fragments

%!  define_knowledge(+Program, +Files, +KnowledgeFiles) is det.
%
%   Files are the agent's modules and specifications, which show what it believes and adopts.

define_knowledge(Program, Files, KnowledgeFiles) :-
    add_twin(Program, Twin),
    findall(Item, ( member(File, KnowledgeFiles), file_item(Program, File, Item) ), Items),
    forall(member(clause(Head, _, Layout, File), Items),
           declare_both(Program, rules, fragment(Head, Layout, File))),
    forall(( member(dynamic(Name/Arity, Layout, File), Items), functor(Head, Name, Arity) ),
           declare_both(Program, belief, fragment(Head, Layout, File))),
    findall(How-Fact, ( member(File, Files), held(Program, File, How, Fact) ), Held),
    forall(( member(File, Files), may_adopt(File) ), assertz(feature(Program, adopts))),
    forall(member(_-Fact, Held), declare_both(Program, belief, Fact)),
    forall(member(How-Fact, Held), check_held(How, Fact, Held, Program)),
    forall(( member(clause(Head, Body, Layout, File), Items), \+ objection(Program, Head, _) ),
           add_clause(Head, Body, Layout, File, Program, Twin)),
    forall(( own(Name, Arity, Program),
             functor(Head, Name, Arity),
             once(( is_belief(Name, Arity, Program) ; memberchk(goal-fragment(Head, _, _), Held) ))
           ),
           ( functor(General, Name, Arity),
             assertz(Twin:(General :- sc2eis_goal_models:modelled(General)))
           )).

may_adopt(File) :-
    (   uses(File, goals, _, _)
    ;   item(File, Item),
        update(Item, goal, _)
    ),
    !.

file_item(Program, File, Item) :-
    read_program(Program, File, Items),
    forall(nextto(names(Bindings), clause(Head, Body, Layout, _), Items),
           ( argument_layout(Layout, 2, Own),
             check_query(fragment(Body, Own, File), Program, Head, Bindings)
           )),
    member(Item, Items).

declare_both(Program, Kind, Fragment) :-
    Fragment = fragment(Head, _, _),
    (   objection(Program, Head, Problem)
    ->  object(Fragment, Program, Problem)
    ;   functor(Head, Name, Arity),
        declare(Program, Kind, Name, Arity),
        twin(Program, Twin),
        declare(Twin, rules, Name, Arity)
    ).

add_clause(Head, Body, Layout, File, Program, Twin) :-
    functor(Head, Name, Arity),
    argument_layout(Layout, 2, BodyLayout),
    compile_goal(Body, BodyLayout, place(Program, File, Name/Arity), Safe),
    add_code(Program:(Head :- Safe)),
    compile_goal(Body, none, place(Twin, none, none), Modelled),
    assertz(Twin:(Head :- Modelled)).

% File may put Fact in the belief base, or in the goal base.
held(Program, File, How, fragment(Fact, Layout, Site)) :-
    (   item(File, Item),
        update(Item, How, Prolog),
        read_prolog(term, Program, Prolog, [], _, Whole)
    ;   member(Role-How, [beliefs-belief, goals-goal]),
        uses(File, Role, Used, _),
        stated_facts(Program, Used, Wholes),
        member(Whole, Wholes)
    ),
    fragment_parts(Whole, Parts),
    member(fragment(Literal, Layout, Site), Parts),
    (   nonvar(Literal),
        Literal = not(Fact)
    ->  true
    ;   Fact = Literal
    ),
    nonvar(Fact),
    Fact \== true.

update(action(_, _, _, _, Posts), belief, Prolog) :-
    member(_-Prolog, Posts).
update(Item, How, Prolog) :-
    sub_term(call(_, _, Name, Prolog), Item),
    memberchk(Name-How, [insert-belief, delete-belief, adopt-goal]).

check_held(How, Fragment, Held, Program) :-
    Fragment = fragment(Fact, _, _),
    (   callable(Fact),
        functor(Fact, Name, Arity),
        own(Name, Arity, Program),
        functor(General, Name, Arity),
        (   is_belief(Name, Arity, Program)
        ->  How == goal,
            \+ memberchk(belief-fragment(General, _, _), Held),
            Kind = unreachable_goal
        ;   How == belief,
            Kind = knowledge_and_belief
        )
    ->  object(Fragment, Program, problem(Kind, [Name/Arity]))
    ;   true
    ).

%!  stated_facts(+Program, +File, -Fragments:list) is det.
%
%   Each statement of a file of beliefs or goals.

stated_facts(Program, File, Fragments) :-
    (   stated(Program, File, Fragments)
    ->  true
    ;   findall(fragment(Head, Layout, File),
                ( file_item(Program, File, clause(Head, Body, Layout, _)),
                  (   Body == true,
                      ground(Head)
                  ->  true
                  ;   complain(Layout, place(Program, File, act/1), problem(not_a_fact, [Head])),
                      fail
                  )
                ),
                Fragments),
        assertz(stated(Program, File, Fragments))
    ).
