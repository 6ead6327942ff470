% A town hall does its own tasks, and auctions the others among the agents around it.

:- include(bids).
:- include(makers).
:- include(queue).

worth(train(scv), _, Free) :-
    !, freePlaces(Free), \+ wantsOrbital, possible(queued(train(scv))).
worth(morph(Type), _, 1) :- !, possible(morph(Type)).
worth(defend, _, Value) :- !, posted(threat, at(X, Y, _)), distanceTo(X, Y, Far), Value is -Far.
worth(attack, _, 1) :- !.
worth(expand, _, Newest) :- !, self(Newest, _).
worth(build(_), _, Oldest) :- !, self(Me, _), Oldest is -Me.
worth(Task, _, Value) :-
    makerFor(Task, Maker), closest(X, Y, own(_, Maker, X, Y)), !, distanceTo(X, Y, Far), Value is -Far.

perform(train(scv), queued(train(scv))).
perform(morph(Type), morph(Type)).

delegate(Task, To) :- profession(Task, To), To \== commandCenter.

profession(Task, manager) :- memberchk(Task, [defend, attack]), !.
profession(expand, scv) :- !.
profession(Task, Maker) :- makerFor(Task, Maker).

wantsOrbital :- self(_, commandCenter), once(own(type: barracks)).

act(ability(calldownMule, Field)) :-
    every(2), status(energy: Energy), Energy >= 50,
    aggregate_all(max(Amount, F), (harvesters(F, _, 2), mineralField(id: F, amount: Amount)),
                  max(_, Field)).

makerFor(Task, Maker) :- compound(Task), arg(1, Task, Product), maker(Product, Maker).
