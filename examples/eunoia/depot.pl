% A lowered depot is in nobody's way.

act(ability(lower)) :- every(1).
