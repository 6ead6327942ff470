act(buildAddon(techLab)).
act(train(marine)) :- condition(techLab).
