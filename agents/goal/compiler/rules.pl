:- module(sc2eis_goal_rule_compiler,
          [ compile_block/7,            % +Program, +File, +Site, +Outer, +Before, +Rules, -Block
            setting/3                   % +File, +Key, -Value
          ]).
:- use_module(library(apply), [convlist/3, include/3, maplist/3]).
:- use_module(library(lists), [append/3]).
:- use_module(library(occurs), [contains_var/2, sub_term/2]).
:- use_module('../../compiler/programs').
:- use_module('../../debugger/cycle_log', [entry_goal/3, firing_goal/4]).
:- use_module('../../runtime/coverage', [fired_goal/4]).
:- use_module('../runtime/mental', []).
:- use_module('../runtime/rules', []).
:- use_module(actions).
:- use_module(conditions).
:- use_module(source).

/** <module> Compiles GOAL's rules

Each rule becomes a predicate that tries it and then goes on to the next, which serves the orders
`linear` and `linearall`. For all else it also becomes a clause each of '$enter'/1, '$holds'/4
and '$body'/7, which runtime/rules.pl calls.
*/

%!  compile_block(+Program, +File, +Site, +Outer, +Before, +Rules:list, -Block) is det.
%
%   Block is a closure that takes a Context and gives a Result. Outer has the bindings around the
%   rules, and Before the goals that lead to them, for whoever asks why one does not fire.

compile_block(Program, File, Site, Outer, Before, Rules, Block) :-
    names_and_values(Outer, _, Given),
    compile_rules(Rules, Program, File, Outer, Before, Compiled),
    rules_goal(Rules, Given, Context, idle, Result, InOrder),
    atom_concat('$block', Site, Name),
    Block =.. [Name, Given],
    Head =.. [Name, Given, Context, Result],
    add_code(Program:(Head :- Context = context(Order, _, _),
                              (   ( Order == linear ; Order == linearall )
                              ->  InOrder
                              ;   sc2eis_goal_rules:shuffled_rules(Compiled, Context, Result)
                              ))).

% Goal tries the rules in order.
rules_goal([], _, _, SoFar, Result, Result = SoFar).
rules_goal([rule(Site, _, _, _, _)|_], Given, Context, SoFar, Result, Goal) :-
    atom_concat('$rule', Site, Name),
    Goal =.. [Name, Given, Context, SoFar, Result].

compile_rules([], _, _, _, _, []).
compile_rules([Written|Later], Program, File, Outer, Before, [Rule|Rules]) :-
    compile_rule(Program, File, Outer, Before, Written, Rule, Context, Own, Try),
    Rule = rule(_, _, _, Given),
    rules_goal([Written], Given, Context, SoFar, Result, Head),
    rules_goal(Later, Given, Context, SoFar, Result, AfterIdle),
    rules_goal(Later, Given, Context, acted, Result, AfterActing),
    add_code(Program:(Head :- Try,
                              (   Own == idle
                              ->  AfterIdle
                              ;   Own == acted
                              ->  ( Context = context(linearall, _, _) -> AfterActing ; Result = acted )
                              ;   sc2eis_goal_rules:either(SoFar, Own, Result)
                              ))),
    compile_rules(Later, Program, File, Outer, Before, Rules).

% Try gives the rule's own Result.
compile_rule(Program, File, Outer, Before, Source, Rule, Context, Result, Try) :-
    Source = rule(Site, End, Kind, Condition, Body),
    Unit = unit(Program, File, Base),
    compile_condition(unit(Program, File, Asked), Condition, Outer, Bound, Goals, Notes),
    solution(Kind, Outer, Bound, Goals, Notes, Bindings, Distinct, Solve),
    focus_needs(Body, File, Notes, Base, Asked, Solve, Wanted, Holds),
    names_and_values(Outer, _, Given),
    term_variables(Distinct-Wanted, Solution),
    append(Before, Goals, Path),
    compile_body(Body, Site, Unit, scope(Bindings, Wanted), Path, Context, First, Act, Written),
    functor(Kind, Mode, _),
    Rule = rule(Mode, Program, Site, Given),
    rule_number(Program, Number),
    names_and_values(Bindings, _, Values),
    Firing = firing(Site, Values, Written, _),
    Focus = (Context = context(_, Base, _)),
    add_code(Program:('$holds'(Site, Given, Base, Solution) :- Holds)),
    (   called_module(Body, File, _)    % which may last to the end of the game
    ->  Start = (Focus, sc2eis_goal_rules:note_entered(Number, Site))
    ;   Start = Focus
    ),
    add_code(Program:('$body'(Site, Given, Solution, Context, First, Number, Firing) :- Start, Act)),
    entry_goal(Agent, Site, Entry),
    Enter = (b_getval(sc2eis_agent, Agent), Entry),
    add_code(Program:('$enter'(Site) :- Enter)),
    Whole = sc2eis_goal_rules:try_rule(Rule, ordered, Context, Result),
    (   is_lazy(Kind, Body, File)
    ->  first_solution(Holds, Act, First, Number, Firing, Rule, Context, Result, Lazy),
        ground_test(Given, IsGround),
        Try = (Enter, Focus, ( IsGround -> Lazy ; Whole ))
    ;   Try = (Enter, Whole)
    ),
    precondition(Act, Gate),
    append(Path, Gate, Needs),
    \+ \+ ( Base = top,
            add_rule(Site, End, Program, Bindings, Needs, rule)
          ).

% The agent is looked up anew after the actions, since a continuation must not hold its record.
first_solution(Holds, Act, First, Number, Firing, Rule, Context, Result, Goal) :-
    Firing = firing(Site, Values, Written, _),
    firing_goal(Agent, Number, firing(Site, Values, Written, no), Note),
    fired_goal(Agent, Number, Site, Fired),
    Goal = (   Holds
           ->  Act,
               (   First == idle
               ->  sc2eis_goal_rules:note_result(Number, Firing, idle),
                   sc2eis_goal_rules:retry_rule(Rule, Context, Result)
               ;   b_getval(sc2eis_agent, Agent),
                   Note,
                   Fired,
                   Result = First
               )
           ;   Result = idle
           ).

% Solutions differ by the variables of Distinct, and a macro's own count among them.
solution(Kind, Outer, Bound, Goals, Notes, Bindings, Distinct, Holds) :-
    conjunction(Goals, Each),
    append(Outer, New, Bound),
    convlist(hidden, Notes, Hidden),
    term_variables(New-Hidden, Own),
    (   Kind = listall(word(_, Name))
    ->  maplist(written_variables, Goals, Written),
        term_variables(Written, Variables),
        include(is_in(Bound), Variables, Values),
        append(Outer, [Name=List], Bindings),
        Distinct = List,
        Holds = ( findall(Own-Values, Each, [First|Others]),
                  sc2eis_goal_rules:listed([First|Others], List)
                )
    ;   Bindings-Distinct-Holds = Bound-Own-Each
    ).

hidden(hidden(Bindings), Bindings).

wanted(wanted(Goal), Goal).

is_in(Bindings, Variable) :-
    contains_var(Variable, Bindings).

% GOAL takes a selector's variable after those of its query.
written_variables(goal(_, Written, _), Terms) :-
    (   Written = '$query'(Selection, _, Query)
    ->  Terms = Query-Selection
    ;   Terms = Written
    ).

% Only a module can change anything and yet not act. Without one, the other solutions can wait.
is_lazy(if, Body, File) :-
    \+ called_module(Body, File, _).

called_module(Body, File, Module) :-
    sub_term(call(_, _, Name, _), Body),
    ( uses(File, module, Module, _) ; Module = File ),
    item(Module, module(word(_, Name), _, _)).

% The first module that a rule calls says which goals are Wanted for a focus. For `select`, the
% whole condition is Asked of one goal at a time.
focus_needs(Body, File, Notes, Base, Asked, Solve, Wanted, Holds) :-
    (   Body = actions(_),
        called_module(Body, File, Module)
    ->  setting(Module, focus, Focus)
    ;   Focus = none
    ),
    (   Focus == select
    ->  Asked-Wanted = only(Goal)-[Goal],
        Holds = (sc2eis_goal_mental:goal_in(Base, Goal), Solve)
    ;   Asked-Holds = Base-Solve,
        (   Focus == filter
        ->  convlist(wanted, Notes, Wanted)
        ;   Wanted = []
        )
    ).

compile_body(actions(Calls), _, Unit, Scope, _, Context, Result, Act, Written) :-
    compile_actions(Unit, Calls, Scope, Context, Result, Act, Written).
compile_body(block(Rules), Site, Unit, scope(Bindings, _), Path, Context, Result, Act, []) :-
    Unit = unit(Program, File, _),
    compile_block(Program, File, Site, Bindings, Path, Rules, Block),
    Block =.. [Name, Given],
    Act =.. [Name, Given, Context, Result].

%!  setting(+File, +Key, -Value) is det.
%
%   The module's order, exit or focus, or `default`.

setting(File, Key, Value) :-
    (   item(File, option(word(_, Key), word(_, Given)))
    ->  Value = Given
    ;   Value = default
    ).
