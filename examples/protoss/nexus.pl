% A nexus trains probes, and spends its energy on chrono boost while it does.

act(train(probe)) :- count(probe, Probes), count(nexus, Bases), Probes < 22 * Bases.
act(ability(chronoBoost, Me)) :- self(Me, _), queueSize(1), \+ condition(chronoBoosted).
