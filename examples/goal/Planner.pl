:- dynamic agent/3, have/2, funds/3.

% wanted(Type, N): by now we should have N of Type. The most urgent comes first.
% As in Brood War, supply is doubled.
wanted('Terran Supply Depot', N) :-
    funds(_, Used, _), have('Terran Barracks', Barracks),
    N is min(22, ceiling((Used + 6 * Barracks - 24) / 16)).
wanted('Terran Barracks', 1) :- agent(_, _, 'Terran Supply Depot').
wanted('Terran Barracks', 3) :- have('Terran SCV', N), N >= 17.
wanted('Terran Barracks', 5) :- have('Terran Marine', N), N >= 8.

missing(Type) :- wanted(Type, Wanted), have(Type, N), N < Wanted.

product('Terran Command Center', 'Terran SCV') :- have('Terran SCV', N), N < 22.
product('Terran Barracks', 'Terran Marine').
