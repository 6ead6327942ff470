:- module(sc2eis_explaining,
          [ explain/4                   % +Expectation, +Agent, +Cycles, +Deeds
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../compiler/programs', [rule_parts/5]).
:- use_module('../debugger/inquiries', [answer/3]).
:- use_module('../runtime/limits', [with_stack_allowance/1]).
:- use_module('../runtime/reports').
:- use_module('../runtime/state/agent').
:- use_module('../runtime/state/percept_store', [store_changes/2]).
:- use_module('../runtime/turns', [restock/2]).

/** <module> Why an agent has not done what a test expects
*/

most_shown(5).

%!  explain(+Expectation, +Agent, +Cycles, +Deeds:list) is det.
%
%   Emits what holds in place of an unmet expectation, and why not for each rule that could meet it.

explain(none, _, _, _).
explain(met(Expectation), _, _, _) :-
    brief_text(Expectation, Text),
    emit([met, Text]).
explain(unmet(Expectation), Agent, Cycles, Deeds) :-
    most_shown(Most),
    functor(Expectation, Name, _),
    findall(Text,
            limit(Most, distinct(Text, ( instead(Expectation, Agent, Deeds, Other),
                                         brief_text(Other, Text)
                                       ))),
            Texts),
    brief_text(Expectation, Expected),
    emit([unmet, Name, Expected|Texts]),
    (   Agent \== none,
        Cycles > 0
    ->  take_back_choice,
        fields(agent, Agent, [program=Program]),
        findall(Site-Head, limit(Most, likeliest(Expectation, Program, Site, Head)), Rules),
        maplist(tell_why_not(Agent, Cycles), Rules)
    ;   true
    ).

instead(does(_), _, Deeds, Action) :-
    member(does(Action), Deeds),
    \+ is_list(Action).
instead(sends(_, _), _, Deeds, send(To, Message)) :-
    member(sends(To, Message), Deeds).
instead(posts(_, _), _, Deeds, post(Key, Value)) :-
    member(posts(Key, Value), Deeds).
instead(believes(Goal), Agent, _, Instance) :-
    functor(Goal, Name, Arity),
    functor(General, Name, Arity),
    with_stack_allowance(answer(Agent, instances(General), Records)),
    member([instance, Instance], Records).

% The rules saw the money and the counts as they were before the agent's own choice.
take_back_choice :-
    store_changes([], _),
    restock([], []).

% A rule such as `act(Action) :- ...` could give anything, and is asked only if none names the action.
likeliest(Expectation, Program, Site, Head) :-
    (   candidate(Expectation, Program, Site, Head),
        \+ ( rule_parts(Site, Program, _, _, act(Choice)), var(Choice) )
    *-> true
    ;   candidate(Expectation, Program, Site, Head)
    ).

% Head is the rule's, as far as the expectation binds it.
candidate(does(Action), Program, Site, act(Choice)) :-
    rule_parts(Site, Program, _, _, act(Choice)),
    nonvar(Action),
    (   is_list(Choice),
        \+ is_list(Action)
    ->  once(( member(Part, Choice), could_be(Part, Action) ))
    ;   could_be(Choice, Action)
    ).
candidate(Expectation, Program, Site, Head) :-
    rule_parts(Site, Program, _, Goals, Head),
    once(( cause(Expectation, Cause),
           member(goal(_, Written, _), Goals),
           sub_term(Goal, Written),
           compound(Goal),
           Goal = Cause
         )).

% An argument may be an expression, whose value is not known yet.
could_be(Written, Action) :-
    (   Written = Action
    ->  true
    ;   Written =.. [Name|Arguments],
        Action =.. [Name|Values],
        maplist(could_give, Arguments, Values)
    ).

could_give(Argument, Value) :-
    (   Argument = Value
    ->  true
    ;   compound(Argument)
    ).

cause(sends(To, Message), send(To, Message)).
cause(posts(Key, Value), post(Key, Value)).
cause(posts(Key, Value), post(Key, Value, _)).
cause(believes(goal(Goal)), adopt(Goal)).
cause(believes(Fact), Change) :-
    member(Operation, [insert, assert, asserta, assertz]),
    Change =.. [Operation, Fact].

% every/1 holds for a newborn. It gets the blame only if nothing else is at fault.
tell_why_not(Agent, Cycles, Site-Head) :-
    fields(agent, Agent, [since=Since]),
    set_field(agent, Agent, since, birth),
    with_stack_allowance(answer(Agent, why_not(Site, Head), AsNewborn)),
    set_field(agent, Agent, since, Since),
    (   ( Cycles == 1 ; AsNewborn = [[fails|_]|_] )
    ->  Records = AsNewborn
    ;   with_stack_allowance(answer(Agent, why_not(Site, Head), Records))
    ),
    forall(member(Record, Records), emit([why_not, Site|Record])).
