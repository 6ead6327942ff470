% The places that the team needs to know, from what it has seen. The strategist posts them.

event :- every(1), once(threat(X, Y, Size)), post(threat, at(X, Y, Size), 3).
event :- every(2), attacking, once(objective(X, Y)), post(objective, at(X, Y)).
event :- every(5), once(rally(X, Y)), post(rally, at(X, Y)).

hall(X, Y) :- isA(Hall, commandCenter), own(_, Hall, X, Y).

% An enemy that was seen just now, with the type of unit that it is.
inSight(Type, X, Y) :-
    gameTime(Now), enemy(_, Type, Health, _, _, _, _, X, Y, _, Loop), Health > 0,
    seconds(Loop, Seen), Now - Seen < 2.

% The enemy nearest to a base that is in danger, and how many are with it.
threat(X, Y, Size) :-
    findall(A-B, (inSight(Type, A, B), \+ memberchk(Type, [overlord, overseer, observer])), Places),
    hall(HallX, HallY),
    findall(D-(A-B), (member(A-B, Places), distance(HallX, HallY, A, B, D), D < 24), Near),
    min_member(_-(X-Y), Near), length(Near, Size).

% The known building nearest to the vanguard; else the enemy's start; else the place seen longest ago.
objective(X, Y) :-
    ( posted(centre(vanguard), at(A, B)) -> true ; posted(rally, at(A, B)) ),
    closestTo(A, B, X, Y, (enemy(_, Type, _, _, _, _, _, X, Y, _, _), isA(Type, building), Type \== creepTumor)).
objective(X, Y) :- enemyStart(X, Y), once(closestTo(X, Y, A, B, lastSeen(A, B, Loop))), Loop < 0.
objective(X, Y) :- aggregate_all(min(Loop, A-B), lastSeen(A, B, Loop), min(_, X-Y)).

% In front of the base that is nearest to the enemy.
rally(X, Y) :-
    enemyStart(EnemyX, EnemyY), closestTo(EnemyX, EnemyY, A, B, hall(A, B)),
    towards(A, B, EnemyX, EnemyY, 6, X, Y).
