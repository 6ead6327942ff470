/** <module> Buying what a manager asks for

For buildings, workers, and units that are to morph. The manager loads `buildOrder` or `purchasing`. To
choose a building's site, define `placement(Type, Action)`, as in
`placement(bunker, build(bunker, near(X, Y))) :- posted(rally, X-Y).` If there is no room
there, the next try is anywhere. A Protoss building goes where there is power, so place a pylon first.
*/

placement(_, _) :- fail.

act(Action) :-
    received(_, buy(Purchase, Total)),
    arg(1, Purchase, Name),
    \+ ( count(Name, N), N >= Total ),
    (   Purchase = build(_)
    ->  \+ condition(constructing),
        (   \+ posted(noSite(Name), _),
            placement(Name, Action)
        ;   Action = Purchase
        )
    ;   Action = Purchase
    ).

event :-
    actionFailed(Action, noSite),
    arg(1, Action, Name),
    atom(Name),
    post(noSite(Name), true, 20),
    send(manager, noSite(Name)).
