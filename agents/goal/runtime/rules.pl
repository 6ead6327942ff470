:- module(sc2eis_goal_rules,
          [ run_rules/3,                % +Rules, +Context, -Result
            either/3                    % +SoFar, +Own, -Result
          ]).
:- use_module(library(lists), [list_to_set/2]).
:- use_module(library(random), [random_permutation/2]).
:- use_module('../../builtins/random_numbers').
:- use_module('../../debugger/minds', [enter_rule/1, has_fired/2, note_firing/4]).

/** <module> GOAL's rules and their orders at run time

A rule is rule(Mode, Program, Site, Given), where Given holds the values of the variables around it.
*/

% order(Name, WhichRules, RulesAre, SolutionsAre)
order(linear,          first, ordered,  ordered).
order(linearall,       all,   ordered,  ordered).
order(linearrandom,    first, ordered,  shuffled).
order(linearallrandom, all,   ordered,  shuffled).
order(random,          first, shuffled, shuffled).
order(randomall,       all,   shuffled, shuffled).

%!  run_rules(+Rules:list, +Context, -Result) is det.

run_rules(Rules, Context, Result) :-
    Context = context(Order, _, _),
    order(Order, Which, RulesAre, SolutionsAre),
    arranged(RulesAre, Rules, Arranged),
    try_rules(Arranged, Which, SolutionsAre, Context, idle, Result).

arranged(ordered, Items, Items).
arranged(shuffled, Items, Shuffled) :-
    (   Items = [_, _|_]
    ->  seed_once,
        random_permutation(Items, Shuffled)
    ;   Shuffled = Items
    ).

%!  either(+SoFar, +Own, -Result) is det.
%
%   The result of one thing after another.

either(idle, Result, Result).
either(acted, Own, Result) :-
    (   Own = exit(_)
    ->  Result = exit(acted)
    ;   Result = acted
    ).

try_rules([], _, _, _, Result, Result).
try_rules([Rule|Rules], Which, SolutionsAre, Context, SoFar, Result) :-
    try_rule(Rule, SolutionsAre, Context, Own),
    (   Own == idle
    ->  try_rules(Rules, Which, SolutionsAre, Context, SoFar, Result)
    ;   Own == acted,
        Which == all
    ->  try_rules(Rules, Which, SolutionsAre, Context, acted, Result)
    ;   either(SoFar, Own, Result)
    ).

try_rule(Rule, SolutionsAre, Context, Result) :-
    Rule = rule(Mode, Program, Site, Given),
    Context = context(_, Base, _),
    nb_getval(sc2eis_noting, Noting),
    (   Noting == true
    ->  enter_rule(Site)
    ;   true
    ),
    (   Mode == lazy,
        SolutionsAre == ordered,
        ground(Given)
    ->  (   Program:'$holds'(Site, Given, Base, First)
        ->  try_solutions([Given-First], Rule, Noting, Context, idle, Own),
            (   Own == idle,
                solutions(Rule, Base, [_|Others])
            ->  try_solutions(Others, Rule, Noting, Context, idle, Result)
            ;   Result = Own
            )
        ;   Result = idle
        )
    ;   solutions(Rule, Base, Solutions),
        arranged(SolutionsAre, Solutions, Arranged),
        try_solutions(Arranged, Rule, Noting, Context, idle, Result)
    ).

% A variable that the rules around have left unbound is this rule's to bind.
solutions(rule(_, Program, Site, Given), Base, Solutions) :-
    (   ground(Given)
    ->  findall(_-Solution, Program:'$holds'(Site, Given, Base, Solution), All),
        all_given(All, Given)
    ;   findall(Given-Solution, Program:'$holds'(Site, Given, Base, Solution), All)
    ),
    distinct_solutions(All, Solutions).

all_given([], _).
all_given([Given-_|Solutions], Given) :-
    all_given(Solutions, Given).

distinct_solutions(All, Distinct) :-
    (   All = [_, _|_],
        sort(All, Set),
        length(All, Count),
        \+ length(Set, Count)
    ->  list_to_set(All, Distinct)
    ;   Distinct = All
    ).

try_solutions([], _, _, _, Result, Result).
try_solutions([Given-Solution|Solutions], Rule, Noting, Context, SoFar, Result) :-
    Rule = rule(Mode, Program, Site, _),
    Program:'$body'(Site, Given, Solution, Context, Own),
    (   Noting == true,
        SoFar == idle,
        ( Own \== idle ; Solutions == [] )
    ->  note(Program, Site, Given-Solution, Own)
    ;   true
    ),
    (   Own == idle
    ->  try_solutions(Solutions, Rule, Noting, Context, SoFar, Result)
    ;   Own == acted,
        Mode == forall
    ->  try_solutions(Solutions, Rule, Noting, Context, acted, Result)
    ;   either(SoFar, Own, Result)
    ).

% The rule may have begun in an earlier cycle, when somebody was still watching.
note(Program, Site, Given-Solution, Result) :-
    (   Result == idle
    ->  Skipped = because(nothingPerformed)
    ;   Skipped = no
    ),
    (   nb_getval(sc2eis_noting, true),
        \+ has_fired(Site, Skipped),
        Program:'$firing'(Site, Given, Solution, Values, Actions)
    ->  note_firing(Site, Values, Actions, Skipped)
    ;   true
    ).
