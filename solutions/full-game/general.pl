% The enemy's waves may take another road than ours, so a guard always stays at home.

:- dynamic raider/1.

event :-
    every(2), findall(Id, ( own(id: Id, type: marine), \+ raider(Id) ), Guard),
    length(Staying, 28), append(Leaving, Staying, Guard), length(Leaving, N), N >= 48,
    forall(member(Each, Leaving), ( insert(raider(Each)), send(Each, charge) )).

event :- every(1), once(watchPost(X, Y)), post(guard, X-Y).
event :- every(1), ( prey(X, Y) -> post(raider, X-Y) ; post(raider, unknown) ).

watchPost(X, Y) :-
    own(_, commandCenter, HomeX, HomeY),
    enemy(x: X, y: Y), distance(HomeX, HomeY, X, Y, Near), Near < 18.
watchPost(X, Y) :-
    enemyStart(FarX, FarY),
    closestTo(FarX, FarY, HomeX, HomeY, own(_, commandCenter, HomeX, HomeY)),
    towards(HomeX, HomeY, FarX, FarY, 6, X, Y).

prey(X, Y) :-
    raider(Id), own(Id, _, AtX, AtY),
    closestTo(AtX, AtY, X, Y, ( enemy(type: Type, x: X, y: Y), isA(Type, building) )),
    !.
prey(X, Y) :- enemyStart(X, Y), once(closestTo(X, Y, A, B, lastSeen(A, B, Loop))), Loop < 0.
