% What every bidder shares. Each says with worth/3 how well placed it is for a task.

:- use_module(library(bidder)).

bid(Task, Auctioneer, Value) :- worth(Task, Auctioneer, Value).
