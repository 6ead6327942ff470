act(Action) :- self(_, Type), work(Type, Action).

work(commandCenter, train(scv)) :- count(scv, N), N < 40.
work(barracks, train(marine)).
work(engineeringBay, research(infantryWeapons1)).
work(engineeringBay, research(infantryArmor1)).
work(supplyDepot, ability(lower)).
