% One round of bidding, which both levels of an auction hold. Programs do not load this themselves.
%
% A ticket is ticket(Origin, Number, Task, Barred). Origin made the offer and is told how it goes,
% Number is new for each attempt, and Barred lists those who have failed at this offer.

:- dynamic bidding_round/2, bidding_bid/3.

bidding_open(Ticket, To) :-
    gameTime(Now),
    Closes is Now + 0.35,               % one frame for the call and one for the bids
    insert(bidding_round(Ticket, Closes)),
    send(To, auction(call(Ticket))).

bidding_note(Bidder, Ticket, Value) :-
    Ticket = ticket(Origin, Number, _, _),
    (   bidding_round(Ticket, _)
    ->  assertz(bidding_bid(Origin-Number, Bidder, Value))
    ;   true
    ).

% Bidders has the highest bid first, and among equal bids the lowest id.
bidding_closed(Ticket, Bidders) :-
    bidding_round(Ticket, Closes),
    gameTime(Now),
    Now >= Closes,
    delete(bidding_round(Ticket, _)),
    Ticket = ticket(Origin, Number, _, _),
    findall(Rank-Bidder,
            ( retract(bidding_bid(Origin-Number, Bidder, Value)),
              Now < Closes + 0.5,       % or the origin may have given up on this round
              Rank is -float(Value)
            ),
            Bids),
    msort(Bids, Sorted),
    pairs_values(Sorted, Bidders).

% An award is good for a second. The origin waits longer than that before it offers the task again,
% so that a late award cannot have it done twice.
bidding_award(Ticket, [Winner|Others]) :-
    gameTime(Now),
    Expires is Now + 1,
    findall(Next, limit(3, member(Next, Others)), RunnersUp),
    send(Winner, auction(award(Ticket, RunnersUp, Expires))).

bidding_report(ticket(Origin, Number, _, _), News) :-
    send(Origin, auction(news(Number, News))).
