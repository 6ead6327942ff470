:- dynamic role/1.
role(guard).

event :- received(_, charge), delete(role(_)), insert(role(raider)).

act([]) :- \+ condition(idle), nearestEnemy(_, Distance), Distance < 7.
act(attack(X, Y)) :- role(Role), posted(Role, X-Y), distanceTo(X, Y, Distance), Distance > 5.

% To find the last building, each searches some place that has long been out of sight.
act(attack(X, Y)) :-
    role(Role), posted(Role, unknown), condition(idle), gameframe(Now),
    findall(A-B, ( lastSeen(A, B, Loop), Loop < Now - 2000 ), Places), random_member(X-Y, Places).
