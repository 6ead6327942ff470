/** <module> Offering tasks

An offer ends as `done`, as `nobody` if there was no bid, or as `failed` after
four attempts. An attempt fails if its winner fails or dies, and that winner may not bid again.
*/

:- use_module(library(bidding)).

:- dynamic
    auctioneer_offer/6,                 % Number, Task, To, Barred, Stage, Deadline
    auctioneer_outcome/2,
    auctioneer_count/1.

auctioneer_count(0).

%!  offer(+Task, +To) is det.
%
%   Auctions a task among an address, as of `send/2`. The highest bid wins, and among equal bids
%   the lowest id. Does nothing while the same task is on offer.

offer(Task, To) :-
    (   offered(Task, _)
    ->  true
    ;   auctioneer_attempt(Task, To, [])
    ).

%!  offered(?Task, ?Stage) is nondet.
%
%   The task is on offer. Stage is `open` until a winner acts, and then `underway`.

offered(Task, Stage) :-
    auctioneer_offer(_, Task, _, _, State, _),
    (   State = acted(_)
    ->  Stage = underway
    ;   Stage = open
    ).

%!  outcome(?Task, ?Outcome) is nondet.
%
%   Holds in the cycle in which an offer ends.

outcome(Task, Outcome) :-
    auctioneer_outcome(Task, Outcome).

auctioneer_attempt(Task, To, Barred) :-
    retract(auctioneer_count(Last)),
    Number is Last + 1,
    assertz(auctioneer_count(Number)),
    self(Me, _),
    insert(auctioneer_offer(Number, Task, To, Barred, called, inf)),
    bidding_open(ticket(Me, Number, Task, Barred), To).

event :-
    delete(auctioneer_outcome(_, _)),
    \+ \+ auctioneer_offer(_, _, _, _, _, _),
    forall(( received(From, auction(news(Number, News))), auctioneer_offer(Number, _, _, _, _, _) ),
           ignore(auctioneer_news(News, Number, From))),
    self(Me, _),
    Ticket = ticket(Me, _, _, _),
    forall(bidding_closed(Ticket, Bidders), auctioneer_close(Ticket, Bidders)),
    gameTime(Now),
    forall(auctioneer_offer(Number, _, _, _, State, Deadline),
           ignore(auctioneer_watch(State, Number, Deadline, Now))).

auctioneer_news(passed(To), Number, _) :-
    auctioneer_await(Number, awarded(To)).
auctioneer_news(acted, Number, Winner) :-
    auctioneer_await(Number, acted(Winner)).
auctioneer_news(done, Number, _) :-
    auctioneer_end(Number, done).
auctioneer_news(failed, Number, Loser) :-
    auctioneer_retry(Number, Loser).

auctioneer_close(ticket(_, Number, _, _), []) :-
    auctioneer_end(Number, nobody).
auctioneer_close(Ticket, [Winner|Others]) :-
    Ticket = ticket(_, Number, _, _),
    bidding_award(Ticket, [Winner|Others]),
    auctioneer_await(Number, awarded(Winner)).

% A winner that has acted and falls silent without dying has become what it was to make.
auctioneer_watch(acted(Winner), Number, Deadline, Now) :-
    (   died(Winner, _)
    ->  auctioneer_retry(Number, Winner)
    ;   Now > Deadline,
        auctioneer_end(Number, done)
    ).
auctioneer_watch(awarded(Winner), Number, Deadline, Now) :-
    Now > Deadline,
    auctioneer_retry(Number, Winner).

auctioneer_await(Number, State) :-
    retract(auctioneer_offer(Number, Task, To, Barred, _, _)),
    !,
    gameTime(Now),
    Deadline is Now + 2,
    assertz(auctioneer_offer(Number, Task, To, Barred, State, Deadline)).

auctioneer_retry(Number, Loser) :-
    auctioneer_offer(Number, Task, To, Barred, _, _),
    !,
    (   Barred = [_, _, _]
    ->  auctioneer_end(Number, failed)
    ;   delete(auctioneer_offer(Number, _, _, _, _, _)),
        auctioneer_attempt(Task, To, [Loser|Barred])
    ).

auctioneer_end(Number, Outcome) :-
    retract(auctioneer_offer(Number, Task, _, _, _, _)),
    !,
    assertz(auctioneer_outcome(Task, Outcome)).
