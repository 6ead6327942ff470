:- module(sc2eis_goal_knowledge,
          [ define_knowledge/3,         % +Program, +Files, +KnowledgeFiles
            stated_facts/4              % +Program, +Role, +File, -Fragments
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../../compiler/layout').
:- use_module('../../compiler/loader', [declare/4, objection/3]).
:- use_module('../../compiler/programs').
:- use_module('../../compiler/sandbox', [compile_goal/4]).
:- use_module('../runtime/built_ins', []).
:- use_module('../runtime/models').
:- use_module(checks, [check_query/4]).
:- use_module(source).

/** <module> A GOAL agent's predicates

Knowledge is compiled twice: into the program, where it rests on the agent's beliefs, and into the
twin of models.pl. A rule in a file of beliefs is compiled only into the program.
*/

:- dynamic read_before/3.               % Program, File, Items

%!  define_knowledge(+Program, +Files, +KnowledgeFiles) is det.
%
%   Files are the agent's modules and specifications, which show what it believes and adopts.

define_knowledge(Program, Files, KnowledgeFiles) :-
    add_twin(Program, Twin),
    findall(Item, ( member(File, KnowledgeFiles), checked_item(Program, File, Item) ), Knowledge),
    findall(Used, ( member(File, Files), uses(File, beliefs, Used, _) ), Named),
    sort(Named, BeliefFiles),
    findall(Item,
            ( member(File, BeliefFiles), checked_item(Program, File, Item), \+ is_fact(Item, _) ),
            Believed),
    forall(member(clause(_, _, Head), Knowledge), declare_both(Program, rules, Head)),
    append(Knowledge, Believed, Items),
    forall(( member(dynamic(Head), Items) ; member(clause(_, _, Head), Believed) ),
           declare_both(Program, belief, Head)),
    findall(How-Fact, ( member(File, Files), held(Program, File, How, Fact) ), Held),
    forall(( member(File, Files), may_adopt(File) ), assertz(feature(Program, adopts))),
    forall(member(_-Fact, Held), declare_both(Program, belief, Fact)),
    forall(member(How-Fact, Held), check_held(How, Fact, Held, Program)),
    forall(member(Item, Items), add_clause(Item, Program)),
    forall(member(Item, Knowledge), add_modelled(Item, Program, Twin)),
    forall(own(Name, Arity, Program),
           ( functor(General, Name, Arity),
             assertz(Twin:(General :- sc2eis_goal_models:modelled(General)))
           )).

may_adopt(File) :-
    (   uses(File, goals, _, _)
    ;   item(File, Item),
        update(Item, goal, _)
    ),
    !.

checked_item(Program, File, Item) :-
    (   read_before(Program, File, Items)
    ->  true
    ;   findall(Each, file_item(Program, File, Each), Items),
        assertz(read_before(Program, File, Items)),
        forall(member(clause(Body, Bindings, fragment(Head, Layout, _)), Items),
               ( argument_layout(Layout, 2, Own),
                 check_query(fragment(Body, Own, File), Program, Head, Bindings)
               ))
    ),
    member(Item, Items).

is_fact(clause(Body, _, Fragment), Fragment) :-
    Body == true,
    Fragment = fragment(Head, _, _),
    ground(Head).

declare_both(Program, Kind, Fragment) :-
    Fragment = fragment(Head, _, _),
    (   objection(Program, Head, Problem)
    ->  object(Fragment, Program, Problem)
    ;   functor(Head, Name, Arity),
        declare(Program, Kind, Name, Arity),
        twin(Program, Twin),
        declare(Twin, rules, Name, Arity)
    ).

add_clause(Item, Program) :-
    (   Item = clause(Body, _, fragment(Head, Layout, File)),
        \+ objection(Program, Head, _)
    ->  functor(Head, Name, Arity),
        argument_layout(Layout, 2, BodyLayout),
        compile_goal(Body, BodyLayout, place(Program, File, Name/Arity), Safe),
        add_code(Program:(Head :- Safe)),
        assertz(Program:'$written'(Head, Body))
    ;   true
    ).

add_modelled(Item, Program, Twin) :-
    (   Item = clause(Body, _, fragment(Head, _, _)),
        \+ objection(Program, Head, _)
    ->  compile_goal(Body, none, place(Twin, none, none), Modelled),
        assertz(Twin:(Head :- Modelled))
    ;   true
    ).

% File may put Fact in the belief base, or in the goal base.
held(Program, File, How, fragment(Fact, Layout, Site)) :-
    (   item(File, Item),
        update(Item, How, Prolog),
        read_prolog(term, Program, Prolog, [], _, Whole)
    ;   member(Role-How, [beliefs-belief, goals-goal]),
        uses(File, Role, Used, _),
        stated_facts(Program, Role, Used, Wholes),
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

%!  stated_facts(+Program, +Role, +File, -Fragments:list) is det.
%
%   Each fact of a file of `beliefs`, or each statement of a file of `goals`.

stated_facts(Program, Role, File, Fragments) :-
    findall(Fragment, ( checked_item(Program, File, Item), is_fact(Item, Fragment) ), Fragments),
    forall(( Role == goals,
             checked_item(Program, File, Item),
             \+ is_fact(Item, _),
             Item = clause(_, _, Fragment)
           ),
           ( arg(1, Fragment, Head),
             object(Fragment, Program, problem(not_a_fact, [Head]))
           )).
