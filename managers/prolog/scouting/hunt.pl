/** <module> The hunt for the last building

For any agent. Go to `huntTarget/4` while there is one, and then spread out over `unseenPlaces/2`.
*/

%!  huntTarget(+FromX, +FromY, -X, -Y) is semidet.
%
%   The closest known enemy building, or else the closest start that has never been seen.

huntTarget(FromX, FromY, X, Y) :-
    (   closestTo(FromX, FromY, X, Y, enemyBuilding(X, Y))
    ->  true
    ;   once(closestTo(FromX, FromY, X, Y, unseenStart(X, Y)))
    ).

%!  enemyBuilding(-X, -Y) is nondet.
%
%   Each known enemy building, but for creep tumors, without which the game ends too.

enemyBuilding(X, Y) :-
    enemy(type: Type, x: X, y: Y),
    Type \== creepTumor,
    isA(Type, building).

%!  unseenStart(-X, -Y) is nondet.
%
%   Each place where the enemy may have started, and that has never been seen.

unseenStart(X, Y) :-
    enemyStart(X, Y),
    hunt_last_seen(X, Y, -1).

%!  unseenPlaces(+N, -Places:list) is det.
%
%   The N cells, as `X-Y`, that most need a look: bases unseen for two minutes, and then whatever has been
%   unseen for longest, from the enemy's start outwards.

unseenPlaces(N, Places) :-
    once(( enemyStart(StartX, StartY) ; StartX-StartY = 0-0 )),
    gameTime(Now),
    findall(Rank-(X-Y),
            (   base(x: X, y: Y),
                hunt_last_seen(X, Y, Loop),
                seconds(Loop, Seen),
                Now - Seen > 120,
                distance(StartX, StartY, X, Y, Distance),
                Rank is Distance - 1000
            ;   lastSeen(X, Y, Loop),
                Rank is Loop + abs(X - StartX) + abs(Y - StartY)
            ),
            Ranked),
    keysort(Ranked, Sorted),
    findall(Place, limit(N, member(_-Place, Sorted)), Places).

% The percept has one cell in each square of 8.
hunt_last_seen(X, Y, Loop) :-
    Left is X - X mod 8,
    Right is Left + 7,
    (   between(Left, Right, A),
        lastSeen(A, B, Seen),
        B // 8 =:= Y // 8
    ->  Loop = Seen
    ).
