/** <module> Scouting

For workers, or any unit that can move. It loads `routes`. For each `scoutAt(Seconds)` of the program, the
newest unit of the type goes around the enemy's start and to the base beside it. It comes home when it has
been to all, or has lost half its health. Load it above the rules that it is to interrupt.
*/

:- use_module(library(routes)).
:- dynamic scout_way/1.

scoutAt(_) :- fail.

%!  scouting is semidet.
%
%   This unit is away on its round.

scouting :-
    scout_way([_|_]).

init :-
    scoutAt(Seconds),
    gameTime(Now),
    Seconds >= Now,
    startTimer(scout_leave(Seconds), Seconds - Now).

event :-
    timerExpired(scout_leave(Seconds)),
    cancelTimer(scout_leave(Seconds)),
    self(Me, Type),
    \+ isA(Type, building),
    \+ ( own(id: Other, type: Type), Other > Me ),
    position(HomeX, HomeY),
    findall(X-Y, scout_stop(X, Y), Stops),
    append(Stops, [HomeX-HomeY], Way),
    scout_take(Way, 90).
event :-
    scout_way([X-Y|Rest]),
    (   Rest = [_, _|_],
        self(_, Type),
        stats(type: Type, maxHealth: MaxHealth, maxShield: MaxShield),
        status(health: Health, shield: Shield),
        Health + Shield < (MaxHealth + MaxShield) / 2
    ->  last(Rest, Home),
        scout_take([Home], 90)
    ;   distanceTo(X, Y, Distance),
        once(( Distance < 5 ; timerExpired(scout_stop) )),
        (   Rest = [_, _|_]
        ->  scout_take(Rest, 15)
        ;   scout_take(Rest, 90)
        )
    ).

act(Action) :-
    scout_way([X-Y|_]),
    moveSafely(X, Y, Action).

% A stop may be out of reach, so each has its time.
scout_take(Way, Seconds) :-
    delete(scout_way(_)),
    insert(scout_way(Way)),
    startTimer(scout_stop, Seconds).

scout_stop(X, Y) :-
    closest(StartX, StartY, enemyStart(StartX, StartY)),
    (   member(DX-DY, [9-0, 0-9, -9-0, 0-(-9)]),
        X is StartX + DX,
        Y is StartY + DY
    ;   once(closestTo(StartX, StartY, X, Y, base(isStart: false, x: X, y: Y)))
    ).
