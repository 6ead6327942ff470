:- module(sc2eis_goal_mental,
          [ holds/3,                    % +Kind, +Holder, +Query
            goal_in/2,                  % +Holder, ?Goal
            among/3,                    % +Selection, -Holder, :Goal
            for_each/3,                 % +Selection, -Holder, :Action
            update/3,                   % +Operation, +Holder, +Formula
            split_update/4,             % +Operation, +Formula, -Deleted, -Added
            adopt/2,                    % +Holder, +Query
            drop/2,                     % +Holder, +Query
            open_focus/4,               % +Focus, +Wanted, +Outer, -Base
            close_focus/2,              % +Outer, +Base
            keep_focus/1,               % +Base
            has_goals/1,                % +Base
            state_facts/2               % +Facts, +Base
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, flatten/2, member/2]).
:- use_module('../../compiler/sandbox', [safe_goal/2]).
:- use_module('../../runtime/limits', [must_be_small/1]).
:- use_module('../../runtime/state/belief_store').
:- use_module(messages, [selected/2]).
:- use_module(mind).
:- use_module(models).

/** <module> A GOAL agent's beliefs and goals, and its models of other agents

A Holder is one of the agent's own goal bases, `top` or focus(Number), or other(Name), or only(Goal).
A Query is query(AsWritten, OfBeliefs, OfModel). Goals are kept by belief_store.pl, which drops those
achieved.
*/

:- meta_predicate
    among(+, ?, 0),
    for_each(+, ?, 0).

%!  holds(+Kind, +Holder, +Query) is nondet.
%
%   Kind is `bel`, `goal`, `a-goal` or `goal-a`.

holds(bel, Holder, query(_, Believed, Modelled)) :-
    (   Holder = other(Agent)
    ->  findall(Fact, holds_stored('$late'(ascribed(Agent, Fact))), Facts),
        in_model(Facts, Modelled)
    ;   call(Believed)
    ).
holds(goal, Holder, query(Written, _, Modelled)) :-
    goal_in(Holder, Goal),
    (   var(Written)
    ->  Written = Goal
    ;   entails(Goal, Modelled)
    ).
holds('a-goal', Holder, Query) :-
    ground_goal(Holder, Query),
    \+ holds(bel, Holder, Query).
holds('goal-a', Holder, Query) :-
    ground_goal(Holder, Query),
    \+ \+ holds(bel, Holder, Query).

ground_goal(Holder, Query) :-
    holds(goal, Holder, Query),
    Query = query(Written, _, _),
    (   ground(Written)
    ->  true
    ;   throw(problem(unground, [goal(Written)]))
    ).

%!  goal_in(+Holder, ?Goal) is nondet.

goal_in(Holder, Goal) :-
    (   subsumes_term(only(_), Holder)
    ->  Holder = only(Goal)
    ;   adopted(Goal, sc2eis_goal_mental:achieved(Holder, _))
    ).

% A goal that is ascribed to another agent stays until it is dropped.
achieved(Holder, Query) :-
    Holder \= other(_),
    holds(bel, Holder, Query).

entails(Goal, Modelled) :-
    phrase(conjuncts(Goal), Facts),
    in_model(Facts, Modelled).

conjuncts(Formula) -->
    (   { nonvar(Formula),
          Formula = (First, Others)
        }
    ->  conjuncts(First),
        conjuncts(Others)
    ;   { Formula == true }
    ->  []
    ;   [Formula]
    ).

%!  among(+Selection, -Holder, :Goal) is nondet.
%
%   Goal holds in the models that a selector picks: in each for `all` and `allother`, in the first
%   where it does for `some` and `someother`, and else in any.

among(Selection, Holder, Goal) :-
    (   memberchk(Selection, [all, allother])
    ->  findall(Each, model(Selection, Each), [First|Others]),
        in_each([First|Others], Holder, Goal)
    ;   memberchk(Selection-Everyone, [some-all, someother-allother])
    ->  once(( model(Everyone, Holder), \+ \+ Goal )),
        call(Goal)
    ;   model(Selection, Holder),
        call(Goal)
    ).

in_each([], _, _).
in_each([Each|Others], Holder, Goal) :-
    term_variables(Holder-Goal, [_|Shared]),
    copy_term(Shared-Holder-Goal, Shared-Each-Own),
    call(Own),
    in_each(Others, Holder, Goal).

% An agent has a model of itself, and of each other that a selector has named.
model(self, top).
model(all, top).
model(all, Holder) :-
    model(allother, Holder).
model(allother, other(Agent)) :-
    mind(Mind),
    fields(mind, Mind, [modelled=Agents]),
    member(Agent, Agents).
model(named(Terms), Holder) :-
    flatten(Terms, Agents),
    member(Agent, Agents),
    (   var(Agent)
    ->  ( agent_name(Agent) ; model(allother, other(Agent)) )
    ;   true
    ),
    holder_of(Agent, Holder).

%!  for_each(+Selection, -Holder, :Action) is semidet.
%
%   Succeeds if the action's precondition held for any of them.

for_each(Selection, Holder, Action) :-
    findall(done, ( holder(Selection, Holder), once(Action) ), [_|_]).

holder(Selection, Holder) :-
    selected(Selection, Agent),
    holder_of(Agent, Holder).

holder_of(Agent, Holder) :-
    (   agent_name(Agent)
    ->  Holder = top
    ;   Holder = other(Agent),
        (   model(allother, Holder)
        ->  true
        ;   mind(Mind),
            fields(mind, Mind, [modelled=Before]),
            append(Before, [Agent], Agents),
            must_be_small(Agents),
            set_field(mind, Mind, modelled, Agents)
        )
    ).

%!  update(+Operation, +Holder, +Formula) is det.
%
%   Operation is `insert` or `delete`.

update(Operation, Holder, Formula) :-
    change_beliefs(Operation, Holder, Formula),
    drop_achieved_goals.

change_beliefs(Operation, Holder, Formula) :-
    split_update(Operation, Formula, Deleted0, Added0),
    maplist(held_by(Holder), Deleted0, Deleted),
    maplist(held_by(Holder), Added0, Added),
    maplist(delete_fact, Deleted),
    maplist(insert_fact, Added).

held_by(Holder, Fact, Belief) :-
    (   Holder = other(Agent)
    ->  Belief = ascribed(Agent, Fact)
    ;   Belief = Fact
    ).

%!  split_update(+Operation, +Formula, -Deleted:list, -Added:list) is det.

split_update(insert, Formula, Negative, Positive) :-
    phrase(conjuncts(Formula), Literals),
    signs(Literals, Positive, Negative).
split_update(delete, Formula, Positive, Negative) :-
    split_update(insert, Formula, Negative, Positive).

signs([], [], []).
signs([Literal|Literals], Positive, Negative) :-
    (   nonvar(Literal),
        Literal = not(Fact)
    ->  Positive-Negative = MorePositive-[Fact|MoreNegative]
    ;   Positive-Negative = [Literal|MorePositive]-MoreNegative
    ),
    signs(Literals, MorePositive, MoreNegative).

%!  adopt(+Holder, +Query) is semidet.
%!  drop(+Holder, +Query) is det.

adopt(Holder, Query) :-
    \+ holds(bel, Holder, Query),
    \+ holds(goal, Holder, Query),
    Query = query(Goal, _, _),
    keep_goal(Goal, sc2eis_goal_mental:achieved(Holder, Query)).

drop(Holder, query(_, _, Modelled)) :-
    drop_goals(Goal, _:achieved(Base, _), ( same_agent(Holder, Base), entails(Goal, Modelled) )).

same_agent(Holder, Base) :-
    (   Holder = other(_)
    ->  Base == Holder
    ;   Base \= other(_)
    ).

% Unlike adopt/2, this takes a goal that is believed, or that follows from another.
adopt_stated(Base, Goal) :-
    (   goal_in(Base, Goal)
    ->  true
    ;   fields(agent, [program=Program]),
        safe_goal(Goal, Believed),
        model_goal(Program, Goal, Modelled),
        keep_goal(Goal, sc2eis_goal_mental:achieved(Base, query(Goal, Believed, Modelled)))
    ).

%!  state_facts(+Facts, +Base) is det.
%
%   Facts is Beliefs-Goals, which a module takes on each time that it is entered.

state_facts(Beliefs-Goals, Base) :-
    (   Beliefs-Goals == []-[]
    ->  true
    ;   maplist(change_beliefs(insert, top), Beliefs),
        maplist(adopt_stated(Base), Goals)
    ).

%!  open_focus(+Focus, +Wanted, +Outer, -Base) is det.
%
%   Base is the goal base of a module whose caller has Outer and has asked for the goals Wanted.

open_focus(Focus, Wanted, Outer, Base) :-
    (   (   Focus == default
        ;   Focus == none
        )
    ->  Base = Outer
    ;   flag(sc2eis_focus, Number, Number + 1),
        Base = focus(Number),
        forall(( Focus \== new, member(Goal, Wanted), ground(Goal) ), adopt_stated(Base, Goal))
    ).

%!  close_focus(+Outer, +Base) is det.

close_focus(Outer, Base) :-
    (   Base == Outer
    ->  true
    ;   drop_goals(_, _:achieved(Base, _), true)
    ).

%!  keep_focus(+Base) is det.
%
%   Discards every focus but Base, after modules that were broken off.

keep_focus(Base) :-
    forall(( goal_in(focus(Number), _), focus(Number) \== Base ), close_focus(Base, focus(Number))).

%!  has_goals(+Base) is semidet.

has_goals(Base) :-
    \+ \+ goal_in(Base, _).
