% One round of bidding, which both levels of an auction hold. Programs do not load this themselves.
%
% A ticket is ticket(Origin, Number, Task, Barred). Origin made the offer and is told how it goes,
% Number is new for each attempt, and Barred lists those who have failed at this offer.
%
% ../../auction_tracker.py reads these messages for the viewer, also from old recordings.

:- dynamic bidding_round/3.             % Ticket, Closes, BestBids

bidding_open(Ticket, To) :-
    gameTime(Now),
    Closes is Now + 0.35,               % one frame for the call and one for the bids
    insert(bidding_round(Ticket, Closes, [])),
    send(To, auction(call(Ticket))).

% Must be asked in every cycle, since it also takes in the bids. Bidders are the best four: the
% highest bid first, and among equal bids the lowest id.
bidding_closed(Ticket, Bidders) :-
    bidding_round(Ticket, Closes, Earlier),
    findall(Rank-Bidder,
            ( received(Bidder, auction(bid(Ticket, Value))),
              Rank is -float(Value)
            ),
            Bids, Earlier),
    msort(Bids, Sorted),
    findall(Bid, limit(4, member(Bid, Sorted)), Best),
    delete(bidding_round(Ticket, _, _)),
    gameTime(Now),
    (   Now < Closes
    ->  insert(bidding_round(Ticket, Closes, Best)),
        fail
    ;   Now < Closes + 0.5
    ->  pairs_values(Best, Bidders)
    ;   Bidders = []                    % the origin may have given up on this round
    ).

% An award is good for a second. The origin waits longer than that before it offers the task again,
% so that a late award cannot have it done twice.
bidding_award(Ticket, [Winner|RunnersUp]) :-
    gameTime(Now),
    Expires is Now + 1,
    send(Winner, auction(award(Ticket, RunnersUp, Expires))).

bidding_report(ticket(Origin, Number, _, _), News) :-
    send(Origin, auction(news(Number, News))).
