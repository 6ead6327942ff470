% A command centre trains SCVs until every base has enough.
% Nothing here checks money or supply: an action that is impossible is skipped.

act(train(scv)) :-
    count(scv, Workers), count(commandCenter, Bases),
    Workers < min(55, 22 * Bases).
