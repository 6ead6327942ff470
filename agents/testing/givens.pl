:- module(sc2eis_givens,
          [ meaning/3,                  % +Given, ?Program, -Meaning
            give/2                      % +Facts, +Agent
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../builtins/beliefs', [adopt/1, drop/1]).
:- use_module('../compiler/lint', [facts_in/2]).
:- use_module('../compiler/named_arguments', [by_position/3, check_unnamed/1, has_names/1]).
:- use_module('../compiler/programs', [feature/2]).
:- use_module('../compiler/vocabulary').
:- use_module('../runtime/guard').
:- use_module('../runtime/reports').
:- use_module('../runtime/state/agent').
:- use_module('../runtime/state/belief_store', [delete_fact/1, insert_fact/1, known_belief/2]).

/** <module> What a test gives

Beliefs and goals go straight to the agent. The rest is reported, to come back in the next frame.
*/

%!  meaning(+Given, ?Program, -Meaning) is det.
%
%   Meaning is belief(Fact), or seen(Field, Values) for what comes from outside the agent. A value
%   that is left out is a variable. As in a program, its own belief wins over a percept.
%
%   @throws problem(Kind, Subjects) if Given can be neither.

meaning(Given, _, _) :-
    \+ callable(Given),
    !,
    throw(problem(not_givable, [Given])).
meaning(Given, Program, belief(Given)) :-
    known_belief(Given, Program),
    \+ feature(Program, plain),
    !.
meaning(Given, _, Meaning) :-
    has_names(Given),
    !,
    by_position(Given, _, [Term|_]),
    meaning(Term, none, Meaning).
meaning(Given, _, Meaning) :-
    check_unnamed(Given),
    (   (   Given = self(_, _)
        ;   Given = gameframe(_)
        ;   declared(knowledge, Given, _, _)
        )
    ->  functor(Given, Name, Arity),
        throw(problem(fixed, [Name/Arity]))
    ;   seen(Given, Field, Arguments)
    ->  maplist(checked_value, Arguments, Values),
        Meaning = seen(Field, Values)
    ;   Meaning = belief(Given)
    ).

seen(condition(Condition), condition, [Condition-condition]).
seen(position(X, Y),       position,  [X-integer, Y-integer]).
seen(received(From, What), received,  [From-integer, What-term]).
seen(posted(Key, Value),   posted,    [Key-term, Value-term]).
seen(taken(Key, Value),    taken,     [Key-term, Value-term]).
seen(gameTime(Seconds),    game_time, [Seconds-number]).
seen(Percept, Field, Arguments) :-
    declared(Kind, Percept, Field, Arguments),
    Kind \== action.

checked_value(Value-Sort, Value) :-
    (   misfit(Sort, Value, Expected-Part)
    ->  throw(problem(word, [Expected, Part]))
    ;   nonvar(Value),
        \+ has_shape(Sort, Value)
    ->  throw(problem(shape, [Sort, Value]))
    ;   true
    ).

has_shape(integer, Value) :- !, integer(Value), abs(Value) =< 0x7fffffff.
has_shape(number, Value)  :- !, number(Value), Value >= 0, Value < 1.0e6.
has_shape(atom, Value)    :- !, atom(Value).
has_shape(action, Value)  :- !, ( Value = queued(_) ; \+ \+ declared(action, Value, _, _) ), !.
has_shape(_, _).

%!  give(+Facts, +Agent) is det.
%
%   Agent is `none` while its program has yet to start.

give(Facts, Agent) :-
    (   fields(agent, Agent, [program=Program])
    ->  true
    ;   Program = none
    ),
    findall(Change-Meaning,
            ( facts_in(Facts, Fact), change(Fact, Program, Change, Meaning) ),
            Changes),
    forall(member(Change-seen(Field, Values), Changes),
           (   maplist(value_text, Values, Texts),
               emit([Change, Field|Texts])
           )),
    findall(Change-Fact, member(Change-belief(Fact), Changes), Beliefs),
    (   Beliefs == []
    ->  true
    ;   Agent == none
    ->  throw(problem(not_started, []))
    ;   maplist(check_belief(Program), Beliefs),
        \+ \+ ( run_as(Agent), guarded(Agent, believe(Beliefs), _) )
    ).

change(Fact, Program, Change, Meaning) :-
    (   nonvar(Fact),
        Fact = (\+ Given)
    ->  Change = withdrawn
    ;   Change-Given = given-Fact
    ),
    meaning(Given, Program, Meaning).

value_text(Value, Text) :-
    (   var(Value)
    ->  Text = ''
    ;   ground(Value)
    ->  format(string(Text), "~k", [Value])
    ;   throw(problem(partial, [Value]))
    ).

check_belief(Program, _-Fact) :-
    (   ( Fact = goal(_) ; known_belief(Fact, Program) )
    ->  true
    ;   functor(Fact, Name, Arity),
        throw(problem(no_such_belief, [Name/Arity]))
    ).

% The facts of a predicate replace those that the agent has.
believe(Beliefs) :-
    forall(( member(Change-Fact, Beliefs),
             (   Change == given
             ->  functor(Fact, Name, Arity),
                 functor(Old, Name, Arity)
             ;   Old = Fact
             )
           ),
           ( Old = goal(Goal) -> drop(Goal) ; delete_fact(Old) )),
    forall(member(given-Fact, Beliefs), ( Fact = goal(Goal) -> adopt(Goal) ; insert_fact(Fact) )).
