:- module(sc2eis_goal_inquiries, []).
:- use_module(library(apply), [maplist/3]).
:- use_module('../compiler/lint', [complained/1]).
:- use_module('../runtime/dialects', [goal_text/2]).
:- use_module('../runtime/reports', [brief_text/2]).
:- use_module('../runtime/state/agent').
:- use_module(compiler/conditions, [condition_goal/5]).

/** <module> People's questions about a GOAL agent
*/

sc2eis_dialects:question_goal(condition(Condition), Bindings, Safe) :-
    fields(agent, [program=Program]),
    condition_goal(unit(Program, none, top), Condition, [], Bindings, Safe),
    forall(( complained(Problem), Problem \= problem(reads, _) ), throw(Problem)).

% Most of a rule's goals stand within one bel or percept.
sc2eis_dialects:goal_parts(goal(Site, Written, Safe), Parts) :-
    subsumes_term('$query'(none, _, (_, _))-(_ *-> true ; fail), Written-Safe),
    Written-Safe = '$query'(none, Name, Query)-(Inner *-> true ; fail),
    memberchk(Name, [bel, percept]),
    conjuncts(Query, Inner, Site, Name, Parts),
    Parts = [_, _|_].

conjuncts(Query, Safe, Site, Name, [goal(Site, '$query'(none, Name, First), SafeFirst)|Parts]) :-
    (   subsumes_term((_, _), Query),
        \+ subsumes_term(((_, _), _), Query)
    ->  Query-Safe = (First, Others)-(SafeFirst, SafeOthers),
        conjuncts(Others, SafeOthers, Site, Name, Parts)
    ;   First-SafeFirst-Parts = Query-Safe-[]
    ).

sc2eis_dialects:goal_text(Goal, Text) :-
    subsumes_term('$query'(_, _, _), Goal),
    Goal = '$query'(Selection, Name, Query),
    (   goal_text(Query, Inside)
    ->  true
    ;   brief_text(Query, Inside)
    ),
    (   Selection == none
    ->  Prefix = ''
    ;   Selection = named(Agents)
    ->  maplist(brief_text, Agents, Names),
        atomic_list_concat(Names, ', ', List),
        format(atom(Prefix), "(~w).", [List])
    ;   atom_concat(Selection, '.', Prefix)
    ),
    format(string(Text), "~w~w(~w)", [Prefix, Name, Inside]).
