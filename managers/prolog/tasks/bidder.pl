/** <module> Bidding for tasks

Load it above the program's own `act` rules, so that a task comes first. The program defines these;
all but the first are optional.

- `bid(Task, Auctioneer, Value)`: what the agent bids. No bid is a veto.
- `perform(Task, Action)`: the action, or list of actions, by which the winner does the task. It is
  called when the task is won, so for `[]` it may do the task itself.
- `delegate(Task, To)`: if the winner cannot perform the task, it auctions it among this address.
- `underway(Task)`: holds while the winner is still at it, so that its death or a late failure has
  the task offered again. Without this, a task is done once its action is accepted.

A winner that can neither perform nor delegate passes the task to the next best bidder.
*/

:- use_module(library(bidding)).

:- dynamic bidder_job/3.                % Ticket, Action, Stage

perform(_, _) :-
    fail.
delegate(_, _) :-
    fail.
underway(_) :-
    fail.

%!  assigned(?Task) is semidet.
%
%   This agent has won the task, and is not done with it.

assigned(Task) :-
    bidder_job(ticket(_, _, Task, _), _, _).

event :-
    (   bidder_job(Ticket, Action, Stage),
        bidder_review(Stage, Ticket, Action)
    ;   received(From, auction(Message)),
        once(bidder_hear(Message, From))
    ;   bidding_round(Ticket, _, _),
        \+ ( Ticket = ticket(Me, _, _, _), self(Me, _) ),
        bidding_closed(Ticket, Bidders),
        bidder_pass(Ticket, Bidders)
    ).

act(Action) :-
    bidder_job(Ticket, Action, won),
    delete(bidder_job(_, _, _)),
    assertz(bidder_job(Ticket, Action, acted)),
    bidding_report(Ticket, acted).

bidder_hear(call(Ticket), Auctioneer) :-
    Ticket = ticket(_, _, Task, Barred),
    bid(Task, Auctioneer, Bid),
    !,
    self(Me, _),
    \+ memberchk(Me, Barred),
    Value is Bid,
    send(Auctioneer, auction(bid(Ticket, Value))).
bidder_hear(award(Ticket, RunnersUp, Expires), _) :-
    gameTime(Now),
    Now =< Expires,
    Ticket = ticket(_, _, Task, _),
    (   \+ bidder_job(_, _, _),
        perform(Task, Action),
        possible(Action)
    ->  insert(bidder_job(Ticket, Action, won))
    ;   delegate(Task, To)
    ->  self(Me, _),
        bidding_report(Ticket, passed(Me)),
        bidding_open(Ticket, To)
    ;   bidder_pass(Ticket, RunnersUp)
    ).

bidder_pass(Ticket, []) :-
    bidding_report(Ticket, failed).
bidder_pass(Ticket, [Next|Others]) :-
    bidding_report(Ticket, passed(Next)),
    bidding_award(Ticket, [Next|Others]).

bidder_review(Stage, Ticket, Action) :-
    Ticket = ticket(_, _, Task, _),
    (   (   Stage == won                % another rule came first
        ;   actionFailed(Failed, _),
            flatten([Action], Actions),
            member(Ours, Actions),
            functor(Ours, Name, Arity),
            functor(Failed, Name, Arity)
        )
    ->  bidder_finish(Ticket, failed)
    ;   \+ underway(Task)
    ->  bidder_finish(Ticket, done)
    ;   every(1),
        bidding_report(Ticket, acted)
    ).

bidder_finish(Ticket, News) :-
    delete(bidder_job(Ticket, _, _)),
    bidding_report(Ticket, News).
