% The places that the team needs to know, from what it has seen. The strategist posts them.

event :- every(1), once(threat(X, Y, Size)), post(threat, at(X, Y, Size), 3).
event :- every(2), attacking, once(objective(X, Y)), post(objective, at(X, Y)).
event :- every(5), once(rally(X, Y)), post(rally, at(X, Y)).
event :-                                % the enemy is broken, so look for what it has left
    every(4), attacking, \+ unvisitedStart(_, _), raw(enemy(army), Army), Army < 8, gameTime(Now),
    findall(X-Y, (lastSeen(X, Y, Loop), seconds(Loop, Seen), Now - Seen > 120), Places),
    post(unseen, Places, 6).

% An enemy that was seen just now, with the type of unit that it is.
inSight(Type, X, Y) :-
    gameTime(Now), enemy(type: Type, health: Health, x: X, y: Y, lastSeen: Loop), Health > 0,
    seconds(Loop, Seen), Now - Seen < 2.

% An enemy that is close to one of our buildings, and how many are in sight.
threat(X, Y, Size) :-
    findall(A-B, (inSight(Type, A, B), \+ memberchk(Type, [overlord, overseer, observer])), Places),
    length(Places, Size), Size > 0,
    own(_, Type, A, B), isA(Type, building),
    once(closestTo(A, B, X, Y, member(X-Y, Places))), distance(A, B, X, Y, Distance), Distance < 11.

% The known building nearest to the vanguard; else the enemy's start; else the place seen longest ago.
objective(X, Y) :- front(A, B), closestTo(A, B, X, Y, enemyBuilding(X, Y)).
objective(X, Y) :- unvisitedStart(X, Y).
objective(X, Y) :- aggregate_all(min(Loop, A-B), lastSeen(A, B, Loop), min(_, X-Y)).

unvisitedStart(X, Y) :- enemyStart(X, Y), once(closestTo(X, Y, A, B, lastSeen(A, B, Loop))), Loop < 0.

front(X, Y) :- ( posted(centre(vanguard), at(X, Y)) -> true ; posted(rally, at(X, Y)) ).

enemyBuilding(X, Y) :-
    enemy(type: Type, x: X, y: Y), isA(Type, building), Type \== creepTumor.

% Below the ramp of our main base, on the way to our second.
rally(X, Y) :-
    findall(Id-(A-B), (isA(Hall, commandCenter), own(Id, Hall, A, B)), Halls),
    keysort(Halls, [_-(MainX-MainY)|Others]),
    closestTo(MainX, MainY, TopX, TopY, ramp(TopX, TopY, FootX, FootY, _, _)),
    (   Others = [_-(NextX-NextY)|_]
    ->  towards(FootX, FootY, NextX, NextY, 6, X, Y)
    ;   towards(TopX, TopY, MainX, MainY, 3, X, Y)
    ).
rally(X, Y) :- own(x: X, y: Y).
