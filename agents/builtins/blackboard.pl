:- module(sc2eis_blackboard,
          [ post/2,                     % +Key, +Value
            post/3,                     % +Key, +Value, +Seconds
            unpost/1,                   % +Key
            posted/2,                   % ?Key, ?Value
            take/1,                     % +Key
            taken/2                     % ?Key, ?Value
          ]).
:- use_module('../runtime/reports').
:- use_module('../runtime/sleeping').
:- use_module('../runtime/state/agent').
:- use_module('../runtime/state/mailbox').
:- use_module(clock, [seconds/2]).

/** <module> The blackboard

A post takes effect in the next frame, whichever host its readers are on. It may not hold variables.
*/

%!  post(+Key, +Value) is det.
%
%   Sets a value that the whole team can read, newborn agents included. The last post of a frame
%   for a key wins.

post(Key, Value) :-
    post_for(Key, Value, 0).

%!  post(+Key, +Value, +Seconds) is det.
%
%   Like post/2, but the value is gone once Seconds of game time have passed.

post(Key, Value, Seconds) :-
    seconds(1, Loop),
    Loops is max(1, min(0x7fffffff, round(Seconds / Loop))),
    post_for(Key, Value, Loops).

post_for(Key, Value, Loops) :-
    wire_text(Key, post(Key, Value), KeyText),
    wire_text(Value, post(Key, Value), ValueText),
    emit([post, KeyText, ValueText, Loops]).

%!  unpost(+Key) is det.
%
%   Removes a posted value.

unpost(Key) :-
    wire_text(Key, unpost(Key), KeyText),
    emit([unpost, KeyText, 0]).

%!  posted(?Key, ?Value) is nondet.
%
%   Value was posted under Key in an earlier frame, and has not been replaced or removed.

posted(Key, Value) :-
    current(agent, Agent),
    topic(posted, Bit),
    await(Agent, Bit),
    board(Key, Value).

%!  take(+Key) is det.
%
%   Asks for a posted value and removes it. Of all who ask, on any host, only the first gets it.

take(Key) :-
    wire_text(Key, take(Key), KeyText),
    fields(agent, [id=Me]),
    emit([unpost, KeyText, Me]).

%!  taken(?Key, ?Value) is nondet.
%
%   Holds for one cycle after a take/1 that got the value.

taken(Key, Value) :-
    message(blackboard, Key-Value).
