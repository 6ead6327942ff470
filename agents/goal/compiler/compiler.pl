:- module(sc2eis_goal_compiler,
          [ load_agent/5,               % +Program, +Hooks, +Files, +KnowledgeFiles, +Test
            compile_query/4             % +Program, +Condition, -Bindings, -Safe
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, same_length/2, nth0/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../../runtime/limits', [limit/2]).
:- use_module('../../compiler/lint', [complain/3, report_complaints/2]).
:- use_module('../../compiler/programs').
:- use_module(actions).
:- use_module(conditions).
:- use_module(knowledge).
:- use_module(source).

/** <module> Compiles a GOAL agent into a program

Each module becomes a fact of '$module'/4, each rule a clause of '$holds'/4 and one of '$body'/5, and
each specification one of '$action'/3 and one of '$precondition'/2. modules.pl and rules.pl run
them. A Context is context(Order, Base, Role): the order to inherit, the goal base in focus, and
which of the agent's four modules is running.
*/

%!  load_agent(+Program, +Hooks:list(pair), +Files, +KnowledgeFiles, +Test) is det.
%
%   Hooks pairs init, event, main and shutdown with files. Test is `none` or test(File, AgentName).

load_agent(Program, Hooks, Files, KnowledgeFiles, Test) :-
    set_module(Program:base(system)),
    set_prolog_flag(Program:double_quotes, atom),
    dynamic([Program:'$action'/3, Program:'$hook'/2, Program:'$steps'/1]),
    define_knowledge(Program, Files, KnowledgeFiles),
    forall(( member(File, Files), item(File, Item) ), compile_item(Item, Program, File)),
    forall(member(Hook-File, Hooks), add_hook(Program, Hook, File)),
    forall(Test = test(File, Name), compile_steps(Program, File, Name)),
    report_complaints(Program, none),
    report_complaints(sc2eis_goal_bare, none).

add_hook(Program, Hook, File) :-
    assertz(Program:'$hook'(Hook, File)),
    (   module_head(Program, File, Head),
        compound(Head)
    ->  item(File, module(word(Site, Name), _, _)),
        object(Site, Program, problem(hook_parameters, [Name, Hook]))
    ;   true
    ).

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
    format(atom(LastCall), "sc2eis_call_~d", [File]),
    (   Parameters == []
    ->  Before = []
    ;   Before = [goal(Site, called(Head), nb_current(LastCall, Parameters))]
    ),
    maplist(compile_rule(Program, File, Bindings, Before), Rules, Compiled),
    maplist(setting(File), [order, exit, focus], [Order, Exit, Focus]),
    maplist(statements(Program, File), [beliefs, goals], [Beliefs, Goals]),
    (   feature(Program, tested)
    ->  Observed = File-Parameters
    ;   Observed = none
    ),
    Module = module(Order, Exit, Focus, Beliefs-Goals, LastCall-Parameters, Observed),
    assertz(Program:'$module'(File, Parameters, Module, Compiled)).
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

option(order, [linear, linearall, linearrandom, linearallrandom, random, randomall]).
option(exit, [always, never, nogoals, noaction]).
option(focus, [none, new, select, filter]).

setting(File, Key, Value) :-
    (   item(File, option(word(_, Key), word(_, Given)))
    ->  Value = Given
    ;   Value = default
    ).

statements(Program, File, Role, Statements) :-
    findall(Fragment,
            ( uses(File, Role, Used, _),
              stated_facts(Program, Used, Fragments),
              member(Fragment, Fragments)
            ),
            All),
    forall(( limit(beliefs, Most), nth0(Most, All, fragment(_, Layout, In)) ),
           complain(Layout, place(Program, In, act/1), problem(initial_beliefs, []))),
    findall(Statement, member(fragment(Statement, _, _), All), Statements).

% Before holds the goals that lead to this rule, for whoever asks why it does not fire.
compile_rule(Program, File, Outer, Before, rule(Site, End, Kind, Condition, Body), Rule) :-
    Unit = unit(Program, File, Base),
    Context = context(_, Base, _),
    compile_condition(Unit, Condition, Outer, Bound, Goals, Asked),
    conjunction(Goals, Each),
    append(Outer, New, Bound),
    solution(Kind, New, Each, Added, Holds),
    append(Outer, Added, Bindings),
    focus_needs(Kind, Body, File, Asked, Wanted),
    names_and_values(Outer, _, Given),
    term_variables(Added-Wanted, Solution),
    append(Before, Goals, Path),
    compile_body(Body, Unit, scope(Bindings, Wanted), Path, Context, Result, Act, Written),
    mode(Kind, Body, File, Mode),
    Rule = rule(Mode, Program, Site, Given),
    names_and_values(Bindings, _, Values),
    assertz(Program:('$holds'(Site, Given, Base, Solution) :- Holds)),
    assertz(Program:('$body'(Site, Given, Solution, Context, Result) :- Act)),
    assertz(Program:'$firing'(Site, Given, Solution, Values, Written)),
    precondition(Act, Gate),
    append(Path, Gate, Needs),
    \+ \+ ( Base = top,
            add_rule(Site, End, Program, Bindings, Needs, rule)
          ).

solution(Kind, New, Each, Added, Holds) :-
    (   Kind = listall(word(_, Name))
    ->  names_and_values(New, _, Values),
        (   Values = [Element]
        ->  true
        ;   Element = Values
        ),
        Added = [Name=List],
        Holds = ( findall(Element, Each, [First|Others]),
                  sc2eis_goal_rules:distinct_solutions([First|Others], List)
                )
    ;   Added-Holds = New-Each
    ).

% Only a module can change anything and yet not act. Without one, the other solutions can wait.
mode(Kind, Body, File, Mode) :-
    (   Kind == if,
        \+ called_module(Body, File, _)
    ->  Mode = lazy
    ;   functor(Kind, Mode, _)
    ).

called_module(Body, File, Module) :-
    sub_term(call(_, _, Name, _), Body),
    ( uses(File, module, Module, _) ; Module = File ),
    item(Module, module(word(_, Name), _, _)).

% Only a rule that calls a module which takes its goals from it keeps what they were.
focus_needs(Kind, Body, File, Asked, Wanted) :-
    (   Kind \= listall(_),
        Body = actions(_),
        called_module(Body, File, Module),
        setting(Module, focus, Focus),
        memberchk(Focus, [select, filter])
    ->  Wanted = Asked
    ;   Wanted = []
    ).

compile_body(actions(Calls), Unit, Scope, _, Context, Result, Act, Written) :-
    compile_actions(Unit, Calls, Scope, Context, Result, Act, Written).
compile_body(block(Rules), unit(Program, File, _), scope(Bindings, _), Path, Context, Result, Act, []) :-
    maplist(compile_rule(Program, File, Bindings, Path), Rules, Compiled),
    Act = sc2eis_goal_rules:run_rules(Compiled, Context, Result).

compile_check(check(Site, Kind, Condition), Program, File, Call, Given) :-
    Unit = unit(Program, File, Base),
    (   Kind = leadsto(Trigger)
    ->  test_goal(Unit, Trigger, Given, Bindings, Triggered),
        names_and_values(Bindings, _, Values),
        Check = leadsto(Values, Triggered, Holds)
    ;   Bindings = Given,
        Check =.. [Kind, Holds]
    ),
    test_goal(Unit, Condition, Bindings, _, Holds),
    assertz(sc2eis_goal_testing:check(Program, Call, Site, Base, Check)).

test_goal(Unit, Condition, Bindings0, Bindings, Program:Holds) :-
    Unit = unit(Program, _, _),
    compile_condition(Unit, Condition, Bindings0, Bindings, Goals, _),
    conjunction(Goals, Holds).

compile_steps(Program, File, Name) :-
    findall(Step, ( item(File, run(Names, Own)), memberchk(Name, Names), member(Step, Own) ), Steps),
    maplist(compile_step(Program, File), Steps, Compiled),
    assertz(Program:'$steps'(Compiled)).

% The agent's main module keeps going, as it would in a game.
compile_step(Program, File, step(_, actions(Calls), Condition), step(Program:Act, Base, Until)) :-
    (   Calls = [call(_, _, Name, _)],
        Program:'$hook'(main, Main),
        item(Main, module(word(_, Name), _, _))
    ->  Role = main
    ;   Role = under(main)
    ),
    Context = context(linear, top, Role),
    compile_actions(unit(Program, File, top), Calls, scope([], []), Context, _, Act, _),
    (   Condition == none
    ->  Until = fail
    ;   test_goal(unit(Program, File, Base), Condition, [], _, Until)
    ).

%!  compile_query(+Program, +Condition, -Bindings, -Safe) is det.
%
%   For an inquiry. Throws the first mistake in it.

compile_query(Program, Condition, Bindings, Safe) :-
    test_goal(unit(Program, none, top), Condition, [], Bindings, Safe),
    forall(( sc2eis_lint:complaint(_, _, Problem),
             Problem \= problem(reads, _)
           ),
           throw(Problem)).
