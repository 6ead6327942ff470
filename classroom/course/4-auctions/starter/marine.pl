% Every marine rushes to the first site that it hears of.

act(move(X, Y)) :- received(_, task(X, Y)).
