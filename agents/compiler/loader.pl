:- module(sc2eis_loader,
          [ load_program/2,             % +Program, +File
            objection/3,                % +Program, +Head, -Problem
            declare/4                   % +Program, +Kind, +Name, +Arity
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../debugger/cycle_log', [entry_goal/3]).
:- use_module('../runtime/limits', [limit/2]).
:- use_module('../runtime/reports').
:- use_module('../runtime/state/belief_store', [define_belief/2]).
:- use_module(allowed).
:- use_module(checks/checks, []).
:- use_module(checks/clauses, [keep_clauses/2]).
:- use_module(checks/comparisons).
:- use_module(checks/literals, [check_action/3]).
:- use_module(layout).
:- use_module(lint).
:- use_module(programs).
:- use_module(reader).
:- use_module(reads).
:- use_module(sandbox).
:- use_module(vocabulary).

/** <module> Compiles a program into a module of its own

The clauses of `act/1`, `event` and `init` become those of act_rule/6 and event_rule/5, which tell the
cycle which of them it is running.
*/

%!  load_program(+Program, +File) is det.
%
%   Emits a record for each mistake. If an included file is needed first, it emits a record that
%   asks for it, and must then be called again.

load_program(Program, File) :-
    set_module(Program:base(system)),
    catch(read_program(Program, File, Items), include(Site, Name), true),
    (   var(Items)
    ->  plain_text(Name, Text),
        emit([include, Site, Text])
    ;   (   memberchk(unreadable, Items)
        ->  true                        % what is missing would only cause more complaints
        ;   define(Program, File, Items)
        ),
        report_complaints(Program, File)
    ).

define(Program, File, Items) :-
    assertz(dialect(Program, prolog)),
    forall(belief_in(Items, Program, Name/Arity), declare(Program, belief, Name, Arity)),
    forall(( member(Item, Items), defines(Item, Head, _, _), \+ objection(Program, Head, _) ),
           ( functor(Head, Name, Arity),
             declare(Program, rules, Name, Arity)
           )),
    forall(( member(Head, [act(_), event, init]), functor(Head, Name, Arity), own(Name, Arity, Program) ),
           ( hook_caller(Head, Program, Body),
             assertz(Program:(Head :- Body))
           )),
    forall(adopted_label(Items, Program, Name/Arity), declare(Program, belief, Name, Arity)),
    keep_clauses(Program, Items),
    foldl(add_item(Program), Items, [], _),
    forall(( member(table(Name/Arity, _, _), Items), own(Name, Arity, Program) ),
           ( table(Program:Name/Arity),
             assertz(feature(Program, tables))
           )),
    forall(uses(Items, Feature), assertz(feature(Program, Feature))),
    forall(feature(Program, turns), emit([takes_turns])),
    forall(feature(Program, opaque), note_positions(any, [])),
    (   member(clause(Head, _, _, _), Items),
        is_hook(Head)
    ->  true
    ;   complain(0-0, place(Program, File, none), problem(no_rules, []))
    ).

uses(Items, Feature) :-
    member(Feature-Names,
           [ random-[random, random_float],
             turns-[build, buildAddon, gather, morph, research, reserve, train, warpIn]
           ]),
    once(( mentions(Items, Term),
           compound_name(Term, Name),
           memberchk(Name, Names)
         ; Feature == turns,            % an action that is not known until run time
           member(clause(act(Action), _, _, _), Items),
           facts_in(Action, Unknown),
           var(Unknown)
         )).

compound_name(Term, Name) :-
    (   compound(Term)
    ->  compound_name_arity(Term, Name, _)
    ;   Name = Term
    ).

defines(clause(Head, _, Layout, File), Head, Layout, File).
defines(dynamic(Name/Arity, Layout, File), Head, Layout, File) :-
    functor(Head, Name, Arity).

mentions(Items, Term) :-
    member(clause(Head, Body, _, _), Items),
    sub_term(Term, Head-Body),
    nonvar(Term).

is_hook(Head) :-
    nonvar(Head),
    (   Head = act(_)
    ;   Head == event
    ;   Head == init
    ),
    !.

% A program may call its own hooks.
hook_caller(Head, Program, (b_getval(sc2eis_agent, Agent), sc2eis_programs:Call)) :-
    (   Head = act(Action)
    ->  Call = act_rule(Program, Agent, Action, _, _, _)
    ;   Call = (hook(Program, Head, Site), event_rule(Site, Program, Agent, _, _))
    ).

%!  objection(+Program, +Head, -Problem) is semidet.
%
%   Why a program cannot define Head.

objection(_, Head, problem(not_a_head, [Head])) :-
    \+ is_plain(Head),
    !.
objection(_, (_, _), problem(comma_for_neck, [])) :-
    !.
objection(_, Head, problem(built_in, [Name/Arity])) :-
    is_fixed(Head),
    !,
    functor(Head, Name, Arity).
objection(Program, Head, problem(read_only, [Name/Arity])) :-
    functor(Head, Name, Arity),
    subscribes(Program, Name),
    is_percept(Name/Arity, _).

is_plain(Head) :-
    (   atom(Head)
    ->  true
    ;   compound(Head),
        \+ compound_name_arity(Head, _, 0)
    ).

is_percept(Name/Arity, Scope) :-
    functor(General, Name, Arity),
    percept(Scope, General, _).

% A belief is whatever is declared dynamic or is changed. If a program changes facts that are not
% known until run time, then any predicate that is made of facts alone may be among them.
belief_in(Items, Program, Name/Arity) :-
    (   member(dynamic(Name/Arity, _, _), Items),
        functor(Head, Name, Arity)
    ;   changed(Items, Head),
        is_plain(Head),
        functor(Head, Name, Arity),
        \+ is_percept(Name/Arity, local),
        (   inserted(Items, Name/Arity)
        ->  true
        ;   \+ is_percept(Name/Arity, _)
        )
    ;   once(( changed(Items, Unknown), var(Unknown) )),
        member(clause(Head, true, _, _), Items),
        is_plain(Head),
        functor(Head, Name, Arity),
        \+ ( member(clause(Other, Body, _, _), Items),
             Body \== true,
             is_plain(Other),
             functor(Other, Name, Arity)
           )
    ),
    \+ is_hook(Head),
    \+ objection(Program, Head, _).

changed(Items, Fact) :-
    changed(Items, [insert, assert, asserta, assertz, delete, retract, retractall], Fact).

inserted(Items, Name/Arity) :-
    changed(Items, [insert, assert, asserta, assertz], Fact),
    is_plain(Fact),
    functor(Fact, Name, Arity).

changed(Items, Operations, Fact) :-
    mentions(Items, Term),
    compound(Term),
    compound_name_arguments(Term, Operation, [Facts]),
    memberchk(Operation, Operations),
    facts_in(Facts, Fact).

% A goal may be a mere label, such as `adopt(scouting)`, which holds once it is inserted.
adopted_label(Items, Program, Label/0) :-
    mentions(Items, Term),
    Term = adopt(Label),
    atom(Label),
    \+ objection(Program, Label, _),
    \+ allowed(Label/0, _).

%!  declare(+Program, +Kind, +Name, +Arity) is det.
%
%   Kind is `belief` or `rules`. The first declaration of a predicate stands.

declare(Program, Kind, Name, Arity) :-
    functor(Head, Name, Arity),
    (   own(Name, Arity, Program)
    ->  true
    ;   assertz(own(Name, Arity, Program)),
        redefine_system_predicate(Program:Head),
        dynamic(Program:Name/Arity),
        (   Kind == belief
        ->  define_belief(Program, Head),
            assertz(is_belief(Name, Arity, Program))
        ;   true
        )
    ).

add_item(_, names(Bindings), _, Bindings) :-
    !.
add_item(Program, Item, Bindings, Bindings) :-
    (   defines(Item, Head, Layout, File),
        objection(Program, Head, Problem)
    ->  complain(Layout, place(Program, File, none), Problem)
    ;   Item = clause(Head, Body, Layout, File)
    ->  functor(Head, Name, Arity),
        add_clause(Head, Body, Bindings, Layout, place(Program, File, Name/Arity))
    ;   true
    ).

add_clause(Head, Body, Bindings, Layout, Place) :-
    Place = place(Program, _, Name/Arity),
    argument_layout(Layout, 2, BodyLayout),
    with_anonymous(Head-Body, Bindings, compile_goal(Body, BodyLayout, Place, Safe)),
    forall(known_arguments(Head, Place, Given),
           check_comparisons(Body, BodyLayout, Place, Given, Bindings)),
    site(Layout, Place, Site),
    (   is_hook(Head)
    ->  forall(Head = act(Action), check_action(Action, Layout, Place)),
        add_hook(Head, Program, Site, Bindings, Safe),
        phrase(conjuncts(Body, Safe, BodyLayout, Place), Goals),
        arg(2, Layout, To),
        site(To-To, Place, End),
        add_rule(Site, End, Program, Bindings, Goals, Head)
    ;   is_belief(Name, Arity, Program)
    ->  assertz(initial_belief(Program, (Head :- Safe))),
        flag(Program, Held, Held + 1),
        forall(limit(beliefs, Held), complain(Layout, Place, problem(initial_beliefs, [])))
    ;   add_code(Program:(Head :- Safe)),
        forall(( Body \== true, phrase(conjuncts(Body, Safe, BodyLayout, Place), Goals) ),
               assertz(clause_parts(Head, Program, Bindings, Goals))),
        forall(meant_as_hook(Name/Arity, Hook),
               complain(Layout, Place, problem(hook_arity, [Name/Arity, Hook])))
    ).

% The cycle asks for any action, so the head of an act rule binds nothing. Libraries are trusted.
known_arguments(Head, place(_, File, _), Given) :-
    \+ library_file(File),
    (   Head = act(_)
    ->  Given = []
    ;   Given = Head
    ).

add_hook(Head, Program, Site, Bindings, Safe) :-
    functor(Head, Name, _),
    assertz(hook(Program, Name, Site)),
    rule_number(Program, Number),
    names_and_values(Bindings, _, Variables),
    (   Head = act(Choice)
    ->  Rule = act_rule(Program, Agent, Choice, Site, Number, Values)
    ;   Rule = event_rule(Site, Program, Agent, Number, Values)
    ),
    entry_goal(Agent, Site, Enter),
    add_code(Program:(sc2eis_programs:Rule :- Enter, Safe, Values = Variables)).

conjuncts(Goal, Safe, Layout, Place) -->
    (   { nonvar(Goal),
          Goal-Safe = (First, Others)-(SafeFirst, SafeOthers)
        }
    ->  { argument_layout(Layout, 1, FirstLayout),
          argument_layout(Layout, 2, OthersLayout)
        },
        conjuncts(First, SafeFirst, FirstLayout, Place),
        conjuncts(Others, SafeOthers, OthersLayout, Place)
    ;   { site(Layout, Place, Site) },
        [goal(Site, Goal, Safe)]
    ).

meant_as_hook(act/_, act/1).
meant_as_hook(acts/1, act/1).
meant_as_hook(event/_, event/0).
meant_as_hook(events/0, event/0).
meant_as_hook(init/_, init/0).
