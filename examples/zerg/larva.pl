% Each larva decides what to become. What hatches is a new agent.

act(morph(overlord)) :-
    resources(usedSupply: Used), count(overlord, N), count(hatchery, Bases),
    Used + Used / 6 >= 8 * N + 2 + 2 * Bases, N < 24.
act(morph(roach)) :- count(roach, Roaches), count(drone, Drones), Roaches < Drones - 18.
act(morph(drone)) :- count(drone, Drones), count(hatchery, Bases), Drones < min(36, 19 * Bases).
act(morph(roach)).
act(morph(zergling)) :- resources(minerals: Minerals), Minerals > 300.
