:- module(sc2eis_goal_inquiries, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../compiler/lint', [complained/1]).
:- use_module('../compiler/vocabulary', [percept/3]).
:- use_module('../runtime/dialects', [goal_text/2]).
:- use_module('../runtime/reports', [brief_text/2]).
:- use_module('../runtime/state/agent').
:- use_module('../runtime/state/percept_store', [local_slot/2]).
:- use_module(compiler/conditions, [condition_goal/5]).
:- use_module(runtime/percepts, [conversion/5, mode/2]).

/** <module> What people see of a GOAL agent, and their questions about it
*/

:- dynamic seen_as/2.                   % Raw, Term

sc2eis_dialects:begin_game :-
    forall(( percept(_, Raw, Arguments), functor(Raw, Name, Arity), functor(Term, Name, Arity) ),
           (   conversion(Raw, Arguments, Term, [], Convert),
               assertz((seen_as(Raw, Term) :- sc2eis_goal_percepts:Convert))
           )).

sc2eis_dialects:converts_percepts(goal).

sc2eis_dialects:converted_percepts(goal, Name, Facts, Shown-Terms, Remark) :-
    (   Shown = Name,
        \+ ( Name == queueSize, has_larvae ),
        findall(Term, ( member(Fact, Facts), once(seen_quietly(Fact, Term)) ), Terms)
    ;   Facts = [larvae(Count)],
        Shown-Terms = queueSize-[queueSize(Count)]
    ),
    (   mode(Shown, Mode)
    ->  remark(Mode, Remark)
    ;   Remark = ''
    ).

remark(once, 'sent once').
remark(change, 'sent on change').

has_larvae :-
    fields(agent, [percepts=Percepts]),
    local_slot(larvae, Slot),
    arg(Slot, Percepts, [_]).

% To name an order may keep its agent awake, which a watcher must not.
seen_quietly(Fact, Term) :-
    (   functor(Fact, order, _)
    ->  fields(agent, [alarm=Alarm]),
        seen_as(Fact, Term),
        set_field(agent, alarm, Alarm)
    ;   seen_as(Fact, Term)
    ).

sc2eis_dialects:question_goal(condition(Condition), Bindings, Safe) :-
    fields(agent, [program=Program]),
    condition_goal(unit(Program, none, top), Condition, [], Bindings, Safe),
    forall(complained(Problem), throw(Problem)).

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
