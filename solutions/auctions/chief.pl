% One site at a time, so that no marine wins two.

:- dynamic announced/2, open/0.

event :-
    aggregate_all(min(Cost, Id-X-Y), received(Id, bid(X, Y, Cost)), min(_, Winner-SiteX-SiteY)),
    send(Winner, award(SiteX, SiteY)), delete(open).
event :-
    \+ open, once(( base(isStart: false, x: X, y: Y), \+ announced(X, Y) )),
    send(marine, task(X, Y)), insert([open, announced(X, Y)]).
