:- module(sc2eis_goal_rules,
          [ shuffled_rules/3,           % +Rules, +Context, -Result
            try_rule/4,                 % +Rule, +SolutionsAre, +Context, -Result
            retry_rule/3,               % +Rule, +Context, -Result
            note_entered/2,             % +Number, +Site
            note_result/3,              % +Number, +Firing, +Result
            listed/2,                   % +Solutions, -List
            either/3                    % +SoFar, +Own, -Result
          ]).
:- use_module(library(apply), [convlist/3]).
:- use_module(library(lists), [list_to_set/2, member/2]).
:- use_module(library(random), [random_permutation/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../../debugger/cycle_log', [note_firing/3]).
:- use_module('../../runtime/coverage', [note_skipped/2]).
:- use_module('../../runtime/state/random_stream', [use_own_stream/0]).
:- use_module(mind).

/** <module> GOAL's rules at run time

The compiler writes out the usual case, in which rules come in order and the first solution acts.
This is the rest. A rule is rule(Mode, Program, Site, Given), where Given holds the values of the
variables around it.
*/

% order(Name, WhichRules, RulesAre)
order(linearrandom,    first, ordered).
order(linearallrandom, all,   ordered).
order(random,          first, shuffled).
order(randomall,       all,   shuffled).

%!  shuffled_rules(+Rules:list, +Context, -Result) is det.
%
%   For an order that tries solutions at random.

shuffled_rules(Rules, Context, Result) :-
    Context = context(Order, _, _),
    order(Order, Which, RulesAre),
    arranged(RulesAre, Rules, Arranged),
    try_rules(Arranged, Which, Context, idle, Result).

arranged(ordered, Items, Items).
arranged(shuffled, Items, Shuffled) :-
    (   Items = [_, _|_]
    ->  use_own_stream,
        random_permutation(Items, Shuffled)
    ;   Shuffled = Items
    ).

%!  either(+SoFar, +Own, -Result) is det.
%
%   The result of one thing after another.

either(idle, Result, Result).
either(acted, Own, Result) :-
    (   Own == exit
    ->  Result = exit
    ;   Result = acted
    ).
either(exit, _, exit).

try_rules([], _, _, Result, Result).
try_rules([Rule|Rules], Which, Context, SoFar, Result) :-
    Rule = rule(_, Program, Site, _),
    Program:'$enter'(Site),
    try_rule(Rule, shuffled, Context, Own),
    (   Own == idle
    ->  try_rules(Rules, Which, Context, SoFar, Result)
    ;   Own == acted,
        Which == all
    ->  try_rules(Rules, Which, Context, acted, Result)
    ;   either(SoFar, Own, Result)
    ).

%!  try_rule(+Rule, +SolutionsAre, +Context, -Result) is det.
%
%   Finds all solutions before it acts on any. SolutionsAre is `ordered` or `shuffled`.

try_rule(Rule, SolutionsAre, Context, Result) :-
    Context = context(_, Base, _),
    solutions(Rule, Base, Solutions),
    arranged(SolutionsAre, Solutions, Arranged),
    try_solutions(Arranged, Rule, Context, idle, Result).

%!  retry_rule(+Rule, +Context, -Result) is det.
%
%   The rule's first solution has done nothing.

retry_rule(Rule, Context, Result) :-
    Context = context(_, Base, _),
    (   solutions(Rule, Base, [_|Others])
    ->  try_solutions(Others, Rule, Context, idle, Result)
    ;   Result = idle
    ).

% A variable that the rules around have left unbound is this rule's to bind.
solutions(rule(_, Program, Site, Given), Base, Solutions) :-
    (   ground(Given)
    ->  findall(Solution, Program:'$holds'(Site, Given, Base, Solution), All),
        distinct_solutions(All, Distinct),
        all_given(Distinct, Given, Solutions)
    ;   findall(Given-Solution, Program:'$holds'(Site, Given, Base, Solution), All),
        distinct_solutions(All, Solutions)
    ).

all_given([], _, []).
all_given([Solution|Solutions], Given, [Given-Solution|Pairs]) :-
    all_given(Solutions, Given, Pairs).

%!  listed(+Solutions:list(pair), -List) is det.
%
%   What `listall` makes of the values of each solution.

listed(Solutions, List) :-
    distinct_solutions(Solutions, Distinct),
    convlist(element, Distinct, List).

element(_-[First|Others], Element) :-
    (   Others == []
    ->  Element = First
    ;   Element = [First|Others]
    ).

distinct_solutions(All, Distinct) :-
    (   All \= [_, _|_]
    ->  Distinct = All
    ;   \+ ground(All)
    ->  findall(Each, distinct(Each, member(Each, All)), Distinct)
    ;   sort(All, Set),
        length(All, Count),
        \+ length(Set, Count)
    ->  list_to_set(All, Distinct)
    ;   Distinct = All
    ).

try_solutions([], _, _, Result, Result).
try_solutions([Given-Solution|Solutions], Rule, Context, SoFar, Result) :-
    Rule = rule(Mode, Program, Site, _),
    Program:'$body'(Site, Given, Solution, Context, Own, Number, Firing),
    (   SoFar == idle,
        ( Own \== idle ; Solutions == [] )
    ->  note_result(Number, Firing, Own)
    ;   true
    ),
    (   Own == idle
    ->  try_solutions(Solutions, Rule, Context, SoFar, Result)
    ;   Mode == forall                  % which not even exit-module cuts short
    ->  either(SoFar, Own, Next),
        try_solutions(Solutions, Rule, Context, Next, Result)
    ;   Result = Own
    ).

%!  note_entered(+Number, +Site) is det.
%
%   The rule is about to call a module.

note_entered(Number, Site) :-
    current(agent, Agent),
    note_fired(Agent, Number, Site).

%!  note_result(+Number, +Firing, +Result) is det.
%
%   For the cycle's log, and the post-mortem.

note_result(Number, Firing, Result) :-
    current(agent, Agent),
    (   Result == idle
    ->  Firing = firing(Site, _, _, because(nothingPerformed)),
        note_skipped(Site, nothingPerformed)
    ;   Firing = firing(Site, _, _, no),
        note_fired(Agent, Number, Site)
    ),
    note_firing(Agent, Number, Firing).
