:- module(sc2eis_goal_control,
          [ run_hook/2                  % +Program, +Hook
          ]).
:- use_module(library(lists), [list_to_set/2]).
:- use_module(library(random), [random_permutation/2]).
:- use_module('../chance').
:- use_module('../minds', [enter_rule/1, has_fired/2, note_firing/4]).
:- use_module('../programs', [names_and_values/3]).
:- use_module(mental, [open_focus/4, close_focus/2, has_goals/1, state_facts/2]).

/** <module> Modules, orders and rules at run time

A module can span cycles: its agent is then kept as a continuation. So none of this leaves a choice
point, and no action is done inside a condition, a negation or findall/3.
*/

:- dynamic firing/4.                    % Body, Solution, Bindings, Actions

%!  run_hook(+Program, +Hook) is det.
%
%   Runs the agent's init, event, main or shutdown module, if it has one.

run_hook(Program, Hook) :-
    (   Program:'$hook'(Hook, File)
    ->  (   Hook == main
        ->  Order = linear
        ;   Order = linearall
        ),
        Program:'$module'(File, [], [], context(Order, top, Hook), _)
    ;   true
    ).

run_module(module(Own, Given, Focus, Facts, Call, Observed), Rules, Wanted, Caller, Result) :-
    Caller = context(Inherited, Outer, Role),
    default(Own, Inherited, Order),
    (   Role == main
    ->  default(Given, never, Exit)
    ;   default(Given, always, Exit)
    ),
    (   Role = under(_)
    ->  Inner = Role
    ;   Inner = under(Role)
    ),
    note_call(Call),
    open_focus(Focus, Wanted, Outer, Base),
    state_facts(Facts, Base),
    observe(Observed, entered, Base),
    passes(Rules, Exit, context(Order, Base, Inner), idle, Result),
    (   Exit == always
    ->  true
    ;   nb_setval(sc2eis_restless, true)    % the next cycle may start in another module
    ),
    observe(Observed, left, Base),
    close_focus(Outer, Base).

default(Given, Default, Value) :-
    (   Given == default
    ->  Value = Default
    ;   Value = Given
    ).

note_call(Key-Parameters) :-
    (   Parameters \== [],
        nb_getval(sc2eis_noting, true)
    ->  nb_setval(Key, Parameters)
    ;   true
    ).

observe(Module, Event, Base) :-
    (   Module == none
    ->  true
    ;   sc2eis_goal_testing:observe(Event, Module, Base)
    ).

passes(Rules, Exit, Context, SoFar, Result) :-
    run_rules(Rules, Context, Pass),
    Context = context(_, Base, Role),
    (   Pass = exit(Last)
    ->  either(SoFar, Last, Result)
    ;   exits(Exit, Pass, Base)
    ->  either(SoFar, Pass, Result)
    ;   either(SoFar, Pass, Next),
        (   Role == under(main)
        ->  sc2eis_goal_life:next_cycle
        ;   true
        ),
        passes(Rules, Exit, Context, Next, Result)
    ).

exits(always, _, _).
exits(noaction, idle, _).
exits(nogoals, _, Base) :-
    \+ has_goals(Base).

either(idle, Result, Result).
either(acted, Other, Result) :-
    (   Other = exit(_)
    ->  Result = exit(acted)
    ;   Result = acted
    ).

% order(Name, WhichRules, RulesAre, SolutionsAre)
order(linear,          first, ordered,  ordered).
order(linearall,       all,   ordered,  ordered).
order(linearrandom,    first, ordered,  shuffled).
order(linearallrandom, all,   ordered,  shuffled).
order(random,          first, shuffled, shuffled).
order(randomall,       all,   shuffled, shuffled).

run_rules(Rules, Context, Result) :-
    Context = context(Order, _, _),
    order(Order, Which, Arrangement, _),
    arranged(Arrangement, Rules, Arranged),
    try_rules(Arranged, Which, Context, idle, Result).

arranged(ordered, Items, Items).
arranged(shuffled, Items, Shuffled) :-
    (   Items = [_, _|_]
    ->  seed_once,
        random_permutation(Items, Shuffled)
    ;   Shuffled = Items
    ).

try_rules([], _, _, Result, Result).
try_rules([Rule|Rules], Which, Context, SoFar, Result) :-
    call(Rule, Context, Own),
    (   Own == idle
    ->  try_rules(Rules, Which, Context, SoFar, Result)
    ;   Own-Which == acted-all
    ->  try_rules(Rules, Which, Context, acted, Result)
    ;   either(SoFar, Own, Result)
    ).

enter(Site, Noting) :-
    nb_getval(sc2eis_noting, Noting),
    (   Noting == true
    ->  enter_rule(Site)
    ;   true
    ).

distinct_solutions(All, Distinct) :-
    (   All = [_, _|_],
        sort(All, Set),
        length(All, Count),
        \+ length(Set, Count)
    ->  list_to_set(All, Distinct)
    ;   Distinct = All
    ).

fire(Mode, Solutions, Body, Noting, Context, Result) :-
    (   Solutions == []
    ->  Result = idle
    ;   Context = context(Order, _, _),
        order(Order, _, _, Arrangement),
        arranged(Arrangement, Solutions, Arranged),
        try_solutions(Arranged, Mode, Body, Noting, Context, idle, Result)
    ).

try_solutions([], _, _, _, _, Result, Result).
try_solutions([Solution|Solutions], Mode, Body, Noting, Context, SoFar, Result) :-
    call(Body, Solution, Context, Own),
    (   Noting == true,
        SoFar == idle,
        ( Own \== idle ; Solutions == [] )
    ->  note(Body, Solution, Own)
    ;   true
    ),
    (   Own == idle
    ->  try_solutions(Solutions, Mode, Body, Noting, Context, SoFar, Result)
    ;   Own-Mode == acted-forall
    ->  try_solutions(Solutions, Mode, Body, Noting, Context, acted, Result)
    ;   either(SoFar, Own, Result)
    ).

% The rule may have begun in an earlier cycle, when somebody was still watching.
note(Body, Solution, Result) :-
    Body = _:'$body'(Site, _),
    (   Result == idle
    ->  Skipped = because(nothingPerformed)
    ;   Skipped = no
    ),
    (   nb_getval(sc2eis_noting, true),
        \+ has_fired(Site, Skipped),
        firing(Body, Solution, Bindings, Actions)
    ->  names_and_values(Bindings, _, Values),
        note_firing(Site, Values, Actions, Skipped)
    ;   true
    ).
