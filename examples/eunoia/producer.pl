% Any other building bids by its free places and its add-on.

:- include(bids).
:- include(queue).

worth(train(Type), _, Value) :-
    \+ awaitsAddon, freePlaces(Free), possible(queued(train(Type))),
    ( Type == marine, condition(techLab) -> Value is Free - 0.5 ; Value = Free ).
worth(Task, _, 1) :- Task \= train(_), possible(Task).

perform(Task, Action) :- ( Task = train(_) -> Action = queued(Task) ; Action = Task ).

awaitsAddon :- self(_, Type), posted(addon(Type), _), \+ condition(techLab), \+ condition(reactor).
