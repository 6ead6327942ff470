:- module(sc2eis_test_loader,
          [ load_tests/2,               % +Program, +File
            test/2                      % ?Site, ?Test
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module('../compiler/allowed', [allowed/2]).
:- use_module('../compiler/layout').
:- use_module('../compiler/checks/literals', [check_action/3]).
:- use_module('../compiler/lint', [complain/3, report_complaints/2]).
:- use_module('../compiler/loader', [declare/4, load_program/2]).
:- use_module('../compiler/named_arguments', [has_names/1]).
:- use_module('../compiler/programs').
:- use_module('../compiler/reader', [read_program/3]).
:- use_module('../compiler/sandbox', [compile_goal/4]).
:- use_module('../compiler/vocabulary').
:- use_module('../runtime/reports').
:- use_module(givens, [meaning/3]).
:- use_module(language, []).

/** <module> Compiles a file of tests, and finds its mistakes

The file is a program like any other, in which the test language is defined beforehand.
*/

%!  test(?Site, ?Test) is nondet.
%
%   Test is as run_test/2 takes it.

:- dynamic test/2.

%!  load_tests(+Program, +File) is det.
%
%   Emits a record for each test and each mistake. The bot's programs must have been loaded.

load_tests(Program, File) :-
    forall(test_predicate(Head),
           ( functor(Head, Name, Arity),
             declare(Program, rules, Name, Arity),
             assertz(Program:(Head :- sc2eis_test_language:Head))
           )),
    load_program(Program, File),
    (   catch(read_program(Program, File, Items), include(_, _), fail),
        \+ memberchk(unreadable, Items)
    ->  foldl(add_item(Program), Items, [], _)
    ;   true
    ),
    report_complaints(Program, File).

test_predicate(Head) :-
    module_property(sc2eis_test_language, exports(Indicators)),
    member(Name/Arity, Indicators),
    functor(Head, Name, Arity).

add_item(_, names(Bindings), _, Bindings) :-
    !.
add_item(Program, clause(Head, Body, Layout, File), Bindings, Bindings) :-
    callable(Head),
    !,
    functor(Head, Name, Arity),
    Place = place(Program, File, Name/Arity),
    argument_layout(Layout, 2, BodyLayout),
    forall(goal_in(Body, BodyLayout, Goal, Own), check_goal(Goal, Own, Place)),
    (   Head = test(Title),
        ground(Title)
    ->  site(Layout, Place, Site),
        phrase(conjuncts(Body, BodyLayout, Place), Goals),
        assertz(test(Site, test(Program, Bindings, Goals))),
        plain_text(Title, Text),
        emit([test, Site, Text])
    ;   Name == test
    ->  complain(Layout, Place, problem(test_head, []))
    ;   ( test_predicate(Head) ; memberchk(Name/Arity, [act/1, event/0, init/0]) )
    ->  complain(Layout, Place, problem(not_for_tests, [Name/Arity]))
    ;   true
    ).
add_item(_, _, Bindings, Bindings).

conjuncts(Goal, Layout, Place) -->
    (   { nonvar(Goal),
          Goal = (First, Others)
        }
    ->  { argument_layout(Layout, 1, FirstLayout),
          argument_layout(Layout, 2, OthersLayout)
        },
        conjuncts(First, FirstLayout, Place),
        conjuncts(Others, OthersLayout, Place)
    ;   { site(Layout, Place, Site),
          compile_goal(Goal, Layout, Place, Safe)
        },
        [goal(Site, Goal, Safe)]
    ).

goal_in(Body, Layout, Goal, Own) :-
    callable(Body),
    (   predicate_property(system:Body, meta_predicate(Modes))
    ->  arg(N, Modes, 0),
        arg(N, Body, Part),
        argument_layout(Layout, N, PartLayout),
        goal_in(Part, PartLayout, Goal, Own)
    ;   Goal-Own = Body-Layout
    ).

check_goal(agent(Kind), Layout, Place) :-
    !,
    forall(nonvar(Kind), complain(Layout, Place, problem(agent, [Kind]))).
check_goal(does(Action), Layout, Place) :-
    !,
    check_action(Action, Layout, Place).
check_goal(given(Facts), Layout, Place) :-
    !,
    argument_layout(Layout, 1, ListLayout),
    forall(element(Facts, ListLayout, Fact, Own),
           catch(check_given(Fact),
                 problem(Kind, Subjects),
                 complain(Own, Place, problem(Kind, Subjects)))).
check_goal(believes(Query), Layout, Place) :-
    !,
    forall(( goal_in(Query, Layout, Goal, _),
             functor(Goal, Name, Arity),
             \+ has_names(Goal),
             \+ agents_know(Name/Arity, Place)
           ),
           ( findall(Known, agents_know(Known, Place), Choices),
             complain(Layout, Place, problem(unknown_to_agents, [Name/Arity, choices(Choices)]))
           )).
check_goal(Goal, Layout, Place) :-
    Place = place(Program, _, _),
    functor(Goal, Name, Arity),
    (   \+ own(Name, Arity, Program),
        needs_agent(Goal, Name/Arity)
    ->  complain(Layout, Place, problem(needs_agent, [Name/Arity]))
    ;   true
    ).

needs_agent(Goal, Name/Arity) :-
    (   percept(_, Percept, _),
        functor(Percept, Name, Declared),
        ( Declared == Arity ; has_names(Goal) )
    ;   language(Name/Arity, _),
        \+ memberchk(Name, [closestTo, distance, towards])
    ),
    !.

agents_know(Name/Arity, place(Tests, _, _)) :-
    (   own(Name, Arity, Program),
        Program \== Tests
    ;   declared(Kind, Term, _, _),
        Kind \== action,
        functor(Term, Name, Arity)
    ;   language(Name/Arity, _)
    ;   allowed(Name/Arity, _)
    ).

element(Facts, Layout, Fact, Own) :-
    (   is_list(Facts),
        Layout = list_position(_, _, Layouts, _)
    ->  nth1(N, Facts, Fact),
        nth1(N, Layouts, Own)
    ;   nonvar(Facts),
        Facts \= [_|_],
        Facts \= (_, _),
        Facts \== [],
        Fact-Own = Facts-Layout
    ),
    nonvar(Fact).

check_given(Fact) :-
    (   Fact = (\+ Given)
    ->  forall(nonvar(Given), check_given(Given))
    ;   meaning(Fact, _, Meaning),
        Meaning = belief(Belief),
        Belief \= goal(_),
        functor(Belief, Name, Arity),
        \+ is_belief(Name, Arity, _)
    ->  findall(Known, givable(Known), Choices),
        throw(problem(unknown_given, [Name/Arity, choices(Choices)]))
    ;   true
    ).

givable(Name/Arity) :-
    (   is_belief(Name, Arity, _)
    ;   percept(_, Percept, _),
        functor(Percept, Name, Arity)
    ;   member(Name/Arity, [condition/1, gameTime/1, position/2, posted/2, received/2, taken/2])
    ).
