:- module(sc2eis_test_language,
          [ agent/1,                    % +Kind
            given/1,                    % +Facts
            cycle/0,
            wait/1,                     % +Seconds
            does/1,                     % ?Action
            sends/2,                    % ?To, ?Message
            posts/2,                    % ?Key, ?Value
            believes/1                  % ?Goal
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../runtime/limits', [must_be_short/1]).
:- use_module(requests).

/** <module> Unit tests

These are for the clauses of `test(Name)` in a `.plt` file. Backtracking undoes none of them.
*/

%!  agent(+Kind) is det.
%
%   Starts afresh at 0:00, with a new agent for a unit type or a manager's name. Its id is 1.

agent(Kind) :-
    must_be(atom, Kind),
    request(agent(Kind), _).

%!  given(+Facts) is det.
%
%   Sets up the next cycle with a list of percepts, beliefs, `condition/1`, `position/2`,
%   `received/2`, `posted/2`, `taken/2`, `goal/1` and `gameTime/1`. `\+ Fact` takes facts away.

given(Facts) :-
    must_be_short(Facts),
    request(given(Facts), _).

%!  cycle is det.
%
%   The agent takes one cycle, and a frame's time passes.

cycle :-
    request(wait(0), _).

%!  wait(+Seconds) is det.
%
%   The agent takes all the cycles of that much game time.

wait(Seconds) :-
    Value is float(Seconds),
    (   Value >= 0,
        Value < 1.0e6
    ->  request(wait(Value), _)
    ;   throw(problem(duration, [Seconds]))
    ).

%!  does(?Action) is nondet.
%
%   The agent chose Action in the last `cycle`, or in any cycle of the last `wait/1`. A list must
%   match all that it chose in one cycle, so `does([])` holds if it did nothing.

does(Action) :-
    expect(does(Action), deed(does(Action))).

%!  sends(?To, ?Message) is nondet.
%
%   Likewise, it called `send(To, Message)`.

sends(To, Message) :-
    expect(sends(To, Message), deed(sends(To, Message))).

%!  posts(?Key, ?Value) is nondet.
%
%   Likewise, it called `post/2` or `post/3`.

posts(Key, Value) :-
    expect(posts(Key, Value), deed(posts(Key, Value))).

%!  believes(?Goal) is nondet.
%
%   Goal holds for the agent now. It may be any goal of the agent's program, such as a belief, one
%   of its own predicates or a library's. Whatever it changes is undone.

believes(Goal) :-
    must_be_short(Goal),
    request(solutions(Goal), Solutions),
    expect(believes(Goal), member(Goal, Solutions)).

deed(Deed) :-
    request(deeds, Deeds),
    member(Deed, Deeds).
