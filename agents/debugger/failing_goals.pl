:- module(sc2eis_failing_goals,
          [ try_goals/4                 % +Bindings, +Goals, +Then, -Records
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, nth1/3]).
:- use_module('../compiler/programs').
:- use_module('../runtime/deciding', [would_skip/4]).
:- use_module('../runtime/dialects', [goal_parts/2, goal_text/2]).
:- use_module('../runtime/reports').
:- use_module('../runtime/state/agent').
:- use_module(minds, [binding_texts/3]).

/** <module> Finds the goal of a rule that fails, and the goals within that one
*/

most_ways(4).                           % clauses or branches of one goal, to explain
most_levels(5).

%!  try_goals(+Bindings, +Goals, +Then, -Records:list) is det.
%
%   For the running agent, which it may change. The arguments are as in rule_parts/5. The first
%   record says that the rule `holds`, `fails`, is `skipped` or `raises` an error. The others say
%   `because` of what its goal fails, unless that takes more work than a cycle may.

try_goals(Bindings, Goals, Then, [Finding|Causes]) :-
    catch(attempt(Bindings, Goals, Then, N, Finding), Error, raised(Error, Finding)),
    (   Finding = [fails|_],
        most_levels(Levels),
        catch(causes(Bindings, Goals, N, Finding, Levels, Causes), _, fail)
    ->  true
    ;   Causes = []
    ).

raised(Error, [raises, Site|Fields]) :-
    nb_getval(sc2eis_site, Site),
    problem_fields(Error, Fields).

% The goal at fault is the furthest that any attempt reaches, and N is its number.
attempt(Bindings, Goals, Then, N, Record) :-
    Furthest = furthest(0, []),
    (   \+ run(Goals, note_attempt(Bindings, Furthest), is_carried_out(Then, Furthest))
    ->  Furthest = furthest(N, Record)
    ;   functor(Then, Hook, _),
        Record = [holds, Hook]
    ).

note_attempt(Bindings, Furthest, N, goal(Site, Goal, _)) :-
    nb_linkval(sc2eis_site, Site),
    (   Furthest = furthest(Reached, _),
        N > Reached
    ->  \+ \+ ( failure(Bindings, Site, Goal, Record), reach(Furthest, N, Record) )
    ;   true
    ).

failure(Bindings, Site, Goal, [fails, Site, Text|Texts]) :-
    names_and_values(Bindings, Names, Values),
    binding_texts(Names, Values, Texts),
    maplist(name_variable, Bindings),
    (   goal_text(Goal, Text)
    ->  true
    ;   nonvar(Goal),
        memberchk(Goal, [(_ ; _), (_ -> _), (_ *-> _)])
    ->  brief_text(Goal, Brief),
        atomics_to_string(["(", Brief, ")"], Text)
    ;   brief_text(Goal, Text)
    ).

% Calls Probe before each goal, and Last after all. It undoes their changes to beliefs.
run(Goals, Probe, Last) :-
    fields(agent, [program=Program]),
    probed(Goals, sc2eis_failing_goals:Probe, Body, 1, _),
    snapshot(( Program:Body, Last )).

% Body is one term, so that a cut in it acts as it does in the rule. The goals are numbered.
probed([], _, true, N, N).
probed([Goal|Goals], Probe, (First, Others), N0, N) :-
    (   goal_parts(Goal, Parts)
    ->  probed(Parts, Probe, Inner, N0, N1),
        First = (Inner *-> true ; fail)
    ;   Goal = goal(_, _, Safe),
        First = (call(Probe, N0, Goal), Safe),
        N1 is N0 + 1
    ),
    probed(Goals, Probe, Others, N1, N).

% The clauses or branches of the goal at fault are tried. The goals before it run again for that,
% since they may change what it reads. With random numbers they may not get there alike.
causes(Bindings, Goals, N, Failure, Levels, Causes) :-
    (   Levels > 0,
        nth1(N, Goals, goal(_, Written, _)),
        \+ \+ ( is_choice(Written) ; own_clause(Written, _, _) ),
        catch(( run(Goals, explain(Bindings, N, Failure, Levels), fail) ; Causes = [] ),
              explained(Causes),
              true)
    ->  true
    ;   Causes = []
    ).

explain(Bindings, Wanted, Failure, Levels, N, Goal) :-
    (   N == Wanted,
        Goal = goal(Site, Written, _),
        \+ \+ failure(Bindings, Site, Written, Failure)
    ->  findall(Way, way(Goal, Bindings, Way), Ways),
        (   Ways = [_]
        ->  Deeper is Levels - 1
        ;   Deeper = 0                  % or the answer would be a tree
        ),
        most_ways(Most),
        each_cause(Ways, Most, Deeper, Causes),
        throw(explained(Causes))
    ;   true
    ).

% A way by which a goal could have held, as Bindings-Goals.
way(goal(_, Written, Safe), Bindings, Way) :-
    (   is_choice(Written)
    ->  branch(Written-Safe, Branch),
        phrase(conjuncts(Branch), Goals),
        Way = Bindings-Goals
    ;   own_clause(Written, Own, Goals),
        Way = Own-Goals
    ).

own_clause(Goal, Bindings, Goals) :-
    nonvar(Goal),
    (   Goal = once(Inner)
    ->  own_clause(Inner, Bindings, Goals)
    ;   fields(agent, [program=Program]),
        clause_parts(Goal, Program, Bindings, Goals)
    ).

is_choice(Goal) :-
    nonvar(Goal),
    ( Goal = (_ ; _) ; Goal = (_ -> _) ),
    \+ subsumes_term((_ *-> _ ; _), Goal),
    !.

% The sandbox keeps the shape of these, so the parts as written and as rewritten go in pairs.
branch(Written-Safe, Branch) :-
    (   \+ is_choice(Written)
    ->  Branch = Written-Safe
    ;   Written-Safe = (If -> Then)-(SafeIf -> SafeThen)
    ->  ( holds(SafeIf) -> Branch = Then-SafeThen ; Branch = If-SafeIf )
    ;   subsumes_term((_ -> _ ; _), Written)
    ->  Written-Safe = (_ -> Then ; Else)-(SafeIf -> SafeThen ; SafeElse),
        ( holds(SafeIf) -> branch(Then-SafeThen, Branch) ; branch(Else-SafeElse, Branch) )
    ;   Written-Safe = (Left ; Right)-(SafeLeft ; SafeRight),
        ( branch(Left-SafeLeft, Branch) ; branch(Right-SafeRight, Branch) )
    ).

holds(Safe) :-
    fields(agent, [program=Program]),
    call(Program:Safe).

conjuncts(Written-Safe) -->
    (   { subsumes_term((_, _), Written),
          Written-Safe = (First, Others)-(SafeFirst, SafeOthers)
        }
    ->  conjuncts(First-SafeFirst),
        conjuncts(Others-SafeOthers)
    ;   [goal(none, Written, Safe)]
    ).

% A way that holds comes after a cut, as do all the rest.
each_cause([], _, _, []).
each_cause([Bindings-Goals|Ways], Room, Levels, Causes) :-
    (   Room == 0
    ->  length([_|Ways], Count),
        Causes = [[more_ways, Count]]
    ;   attempt(Bindings, Goals, true, N, Failure),
        Failure = [fails|Fields]
    ->  causes(Bindings, Goals, N, Failure, Levels, Deeper),
        Left is Room - 1,
        each_cause(Ways, Left, Levels, Others),
        append([[because|Fields]|Deeper], Others, Causes)
    ;   Causes = []
    ).

is_carried_out(Then, Furthest) :-
    (   Then = act(Choice),
        current(agent, Agent),
        would_skip(Agent, Choice, Action, Reason)
    ->  \+ Furthest = furthest(_, [skipped|_]),
        maplist(brief_text, [Action, Reason], Texts),
        reach(Furthest, inf, [skipped|Texts]),
        fail
    ;   true
    ).

reach(Furthest, N, Record) :-
    nb_setarg(1, Furthest, N),
    nb_setarg(2, Furthest, Record).

name_variable(Name=Value) :-
    ignore(Value = '$VAR'(Name)).
