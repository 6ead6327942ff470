% What every bidder shares. Each says with worth/3 how well placed it is for a task.

:- use_module(library(bidder)).

bid(Task, Auctioneer, Value) :- worth(Task, Auctioneer, Value).

% How far this unit is from another own unit.
distanceToUnit(Id, Distance) :- own(Id, _, X, Y), distanceTo(X, Y, Distance).

maker(Task, Maker) :- compound(Task), arg(1, Task, Product), costs(Product, _, _, _, _, [Maker|_]).
