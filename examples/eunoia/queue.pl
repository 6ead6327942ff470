% A building's free places. An auction takes over a second, so a place that is about to be free counts.

:- dynamic due/1.

event :-
    self(Me, _), trainingStarted(Me, Type),
    costs(name: Type, loops: Loops), seconds(Loops, Seconds), gameTime(Now), Due is Now + Seconds,
    forall((due(Old), Old < Now), delete(due(Old))), assertz(due(Due)).

freePlaces(Free) :-
    queueSize(Queue), gameTime(Now),
    aggregate_all(count, (due(Due), Due > Now, Due < Now + 2), Soon),
    ( condition(reactor) -> Lines = 2 ; Lines = 1 ),
    Free is Lines - Queue + Soon, Free > 0.
