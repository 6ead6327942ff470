% One queen for each hatchery.

act(train(queen)) :- count(queen, Queens), count(hatchery, Bases), Queens < Bases.
