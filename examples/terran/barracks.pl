% A barracks gets an add-on if the team needs one, and otherwise trains soldiers.

act(buildAddon(techLab)) :- count(techLab, 0), count(marine, N), N >= 2.
act(buildAddon(reactor)) :- count(techLab, 1), count(reactor, N), N < 2.
act(train(marauder))     :- count(marauder, N), count(marine, Marines), 3 * N < Marines.
act(train(marine)).
