/** <module> Workers that defend their base

For workers, whose manager loads `squads`. That calls up as many as it takes when the army alone cannot hold
a base, and sends them to another if they could not either. They stop fighting when the calls do, and the rules
below this library put them back to work.
*/

event :-
    received(_, defend(_, _)),
    startTimer(militia, 2.5).
event :-
    received(_, evacuate(_, _)),
    cancelTimer(militia).

act(attack(X, Y)) :-
    received(_, defend(X, Y)),
    \+ condition(constructing).
act(move(X, Y)) :-
    received(_, evacuate(X, Y)),
    \+ condition(constructing).
act(stop) :-
    timerExpired(militia),
    cancelTimer(militia),
    \+ condition(constructing),
    \+ condition(gathering).
