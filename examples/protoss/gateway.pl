% At a warp gate, train/1 warps the unit in beside a pylon.

act(train(stalker)).
act(train(zealot)) :- count(zealot, Zealots), count(stalker, Stalkers), Zealots < 2 + Stalkers.
