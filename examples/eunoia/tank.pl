% A tank sieges when the enemy is near or it has arrived, and packs up when neither holds.

:- include(member).

act(ability(siege)) :- shouldSiege, startTimer(siege, 3).
act(ability(unsiege)) :- \+ timerRunning(siege).
act(Action) :- \+ condition(sieged), advance(Action).

shouldSiege :- foe(Type, _, _, Distance), Distance =< 13, isA(Type, army), Type \== overlord.
shouldSiege :- destination(X, Y), distanceTo(X, Y, Far), Far < 7, posted(rally, at(X, Y)).
