:- module(sc2eis_goal_compiler,
          [ load_agent/5                % +Program, +Hooks, +Files, +KnowledgeFiles, +Test
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2, nth0/3, nth1/3, same_length/2]).
:- use_module('../../compiler/lint', [complain/3, report_complaints/2]).
:- use_module('../../compiler/programs').
:- use_module('../../runtime/limits', [limit/2]).
:- use_module('../runtime/modules', []).
:- use_module('../runtime/testing', [add_check/5]).
:- use_module(actions).
:- use_module(builders).
:- use_module(conditions).
:- use_module(definitions).
:- use_module(knowledge).
:- use_module(rules).
:- use_module(source).
:- use_module(syntax, [set_syntax/1]).

/** <module> Compiles a GOAL agent into a program

Each module, block and rule becomes a predicate, and each specification a clause of '$action'/3 and
one of '$precondition'/2. A Context is context(Order, Base, Role): the order to inherit, the goal base
in focus, and which of the agent's four modules is running.
*/

%!  load_agent(+Program, +Hooks:list(pair), +Files, +KnowledgeFiles, +Test) is det.
%
%   Hooks pairs init, event, main and shutdown with files. Test is `none` or test(File, AgentName).

load_agent(Program, Hooks, Files, KnowledgeFiles, Test) :-
    set_module(Program:base(system)),
    set_syntax(Program),
    assertz(dialect(Program, goal)),
    dynamic([Program:'$action'/3, Program:'$hook'/2, Program:'$module'/3]),
    dynamic([Program:'$steps'/1, Program:'$written'/2]),
    forall(member(Hook-File, Hooks), assertz(Program:'$hook'(Hook, File))),
    findall(none, item(_, module(_, _, _)), NoCalls),
    Calls =.. [calls|NoCalls],
    assertz(Program:'$calls'(Calls)),
    define_knowledge(Program, Files, KnowledgeFiles),
    forall(( member(File, Files), item(File, Item) ), compile_item(Item, Program, File)),
    forall(member(Hook-File, Hooks), check_hook(Program, Hook, File)),
    forall(member(Hook, [init, event, shutdown]), add_runner(Program, Hook)),
    forall(Test = test(File, Name), compile_steps(Program, File, Name)),
    check_builders(Program),
    report_complaints(Program, none),
    report_complaints(sc2eis_goal_bare, none).

check_hook(Program, Hook, File) :-
    (   module_head(Program, File, Head),
        compound(Head)
    ->  item(File, module(word(Site, Name), _, _)),
        object(Site, Program, problem(hook_parameters, [Name, Hook]))
    ;   true
    ).

add_runner(Program, Hook) :-
    (   Program:'$hook'(Hook, File)
    ->  unbound_arguments(Program, File, Arguments),
        module_call(File, Arguments, [], context(linearall, Base, Hook), _, Call)
    ;   Call = true
    ),
    assertz(Program:('$run'(Hook, Base) :- Call)).

unbound_arguments(Program, File, Arguments) :-
    module_head(Program, File, Head),
    Head =.. [_|Arguments].

compile_item(option(word(Site, Key), word(At, Value)), Program, File) :-
    forall(( item(File, option(word(Earlier, Key), _)), Earlier < Site ),
           object(Site, Program, problem(repeated, [Key]))),
    (   \+ option(Key, _)
    ->  object(Site, Program, problem(bad_option, [Key, choices([order, exit, focus])]))
    ;   Value == adaptive
    ->  object(At, Program, problem(learning, [order=adaptive]))
    ;   option(Key, Values),
        forall(\+ memberchk(Value, Values),
               object(At, Program, problem(bad_option, [Value, choices(Values)])))
    ).
compile_item(macro(word(Site, Name), Prolog, Condition), Program, File) :-
    read_terms(Program, Prolog, [], Bindings, Parameters),
    length(Parameters, Arity),
    (   item(File, macro(word(Earlier, Name), Other, _)),
        Earlier < Site,
        read_terms(Program, Other, [], _, Same),
        length(Same, Arity)
    ->  object(Site, Program, problem(repeated, [Name/Arity]))
    ;   object(Site, Program, problem(defined, [Name/Arity]))
    ),
    compile_condition(unit(Program, macro(File), _), Condition, Bindings, _, _, _).
compile_item(action(Word, Parameters, Kind, Pre, Posts), Program, File) :-
    compile_specification(Program, File, action(Word, Parameters, Kind, Pre, Posts)).
compile_item(module(word(Site, Name), Prolog, block(Rules)), Program, File) :-
    forall(( uses(File, module, Used, Use), item(Used, module(word(_, Callee), _, _)), Used \== File ),
           object(Use, Program, problem(defined, [Callee]))),
    read_terms(Program, Prolog, [], Bindings, Parameters),
    Head =.. [Name|Parameters],
    forall(\+ maplist(var, Parameters), object(Site, Program, problem(not_parameters, [Name]))),
    (   Parameters == []
    ->  Before = []
    ;   module_number(File, Number),
        Before = [goal(Site, called(Head), sc2eis_goal_modules:last_call(Number, Parameters))]
    ),
    compile_block(Program, File, Site, Bindings, Before, Rules, Block),
    maplist(setting(File), [order, focus], [Order, Focus]),
    exit_condition(Program, File, Rules, Exit),
    maplist(statements(Program, File), [beliefs, goals], [Beliefs, Goals]),
    (   feature(Program, tested)
    ->  Observed = File-Parameters
    ;   Observed = none
    ),
    Module = module(Program:Block, Order, Exit, Focus, Beliefs-Goals, Observed),
    add_module(Program, File, Parameters, Module).
compile_item(test(Calls, Checks), Program, File) :-
    forall(member(call(Site, _, Name, Prolog), Calls),
           (   uses(File, module, Module, _),
               module_head(Program, Module, Head),
               Head =.. [Name|Declared],
               read_terms(Program, Prolog, [], Bindings, Given),
               (   Prolog == none
               ->  true
               ;   same_length(Declared, Given),
                   Parameters = Given
               )
           ->  forall(member(Check, Checks),
                      compile_check(Check, Program, File, Module-Parameters, Bindings))
           ;   object(Site, Program, problem(unused_module, [Name]))
           )).
compile_item(run(_, _), _, _).

% The main module keeps going whoever calls it, and one without rules never does.
exit_condition(Program, File, Rules, Exit) :-
    setting(File, exit, Given),
    (   Rules == []
    ->  Exit = always
    ;   Given \== default
    ->  Exit = Given
    ;   Program:'$hook'(main, File)
    ->  Exit = never
    ;   Exit = always
    ).

option(order, [linear, linearall, linearrandom, linearallrandom, random, randomall]).
option(exit, [always, never, nogoals, noaction]).
option(focus, [none, new, select, filter]).

statements(Program, File, Role, Statements) :-
    findall(Fragment,
            ( uses(File, Role, Used, _),
              stated_facts(Program, Role, Used, Fragments),
              member(Fragment, Fragments)
            ),
            All),
    forall(( limit(beliefs, Most), nth0(Most, All, fragment(_, Layout, In)) ),
           complain(Layout, place(Program, In, act/1), problem(initial_beliefs, []))),
    findall(Statement, member(fragment(Statement, _, _), All), Statements).

% Most modules make one pass and have no goals of their own, and need only their block.
add_module(Program, File, Parameters, Module) :-
    Module = module(_:Block, Own, Exit, Focus, Facts, Observed),
    module_call(File, Arguments, Wanted, Caller, Result, Head),
    (   Exit == always,
        memberchk(Focus, [default, none]),
        Facts-Observed == []-[]-none
    ->  Block =.. [Name, Given],
        Pass =.. [Name, Given, context(Order, Base, Role), Last],
        (   Own == default
        ->  Order = Inherited
        ;   Order = Own
        ),
        Run = (   Caller = context(Inherited, Base, Role),
                  Pass,
                  ( Last == exit -> Result = acted ; Result = Last )
              )
    ;   Run = sc2eis_goal_modules:run_module(Module, Wanted, Caller, Result)
    ),
    (   Parameters == []
    ->  Body = Run
    ;   module_number(File, Number),
        Body = (   Arguments = Parameters
               ->  sc2eis_goal_modules:note_call(Number, Parameters),
                   Run
               ;   Result = idle
               )
    ),
    add_code(Program:(Head :- Body)),
    assertz(Program:'$module'(File, Parameters, Module)).

module_number(File, Number) :-
    findall(Each, item(Each, module(_, _, _)), Files),
    once(nth1(Number, Files, File)).

compile_check(check(Site, Kind, Condition), Program, File, Call, Given) :-
    Unit = unit(Program, File, Base),
    (   Kind = leadsto(Trigger)
    ->  condition_goal(Unit, Trigger, Given, Bindings, Triggered),
        names_and_values(Bindings, _, Values),
        Check = leadsto(Values, Triggered, Holds)
    ;   Bindings = Given,
        Check =.. [Kind, Holds]
    ),
    condition_goal(Unit, Condition, Bindings, _, Holds),
    add_check(Program, Call, Site, Base, Check).

compile_steps(Program, File, Name) :-
    findall(Step, ( item(File, run(Names, Own)), memberchk(Name, Names), member(Step, Own) ), Steps),
    maplist(compile_step(Program, File), Steps, Compiled),
    assertz(Program:'$steps'(Compiled)).

% The agent's init and event modules run as they otherwise would.
compile_step(Program, File, step(_, actions(Calls), Condition), step(Program:Act, Base, Until)) :-
    (   Calls = [call(_, _, Name, _)],
        member(Hook, [init, event]),
        Program:'$hook'(Hook, Module),
        item(Module, module(word(_, Name), _, _))
    ->  Context = context(linearall, top, Hook)
    ;   Context = context(linear, top, main)
    ),
    compile_actions(unit(Program, File, top), Calls, scope([], []), Context, _, Act, _),
    (   Condition == none
    ->  Until = fail
    ;   condition_goal(unit(Program, File, Base), Condition, [], _, Until)
    ).
