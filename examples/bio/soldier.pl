act(ability(stim)) :-
    bestTarget(_), \+ condition(stimmed), status(health: Health), Health >= 40.
act(ability(siege)) :-
    self(_, siegeTank), foe(Type, _, _, Distance), Distance < 14, combat(type: Type), startTimer(siege, 3).
act(ability(unsiege)) :- condition(sieged), \+ timerRunning(siege).

:- use_module(library(soldier)).
