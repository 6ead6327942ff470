/** <module> Offering the best task

Loads `utilities` and `auctioneer`. In each cycle it goes down `ranked/1` and offers the first task
that can be paid for to the address `commandAgents(To)`. A task that cannot be paid for yet is saved
up for: those below it get only the money that is left over. One whose prerequisites or supply are
lacking is passed over, and so for a second is one that nobody has bid for.

A task buys what it names, as `train(marine)` does. For any other, give `buys(Task, Product)`.
*/

:- use_module(library(utilities)).
:- use_module(library(auctioneer)).

buys(Task, Product) :-
    compound(Task),
    arg(1, Task, Product),
    atom(Product).

event :-
    outcome(Task, Outcome),
    Outcome \== done,
    startTimer(planner_rest(Task), 1).
event :-
    resources(Minerals, Gas, Used, Total),
    Supply is Total - Used,
    findall(Task, offered(Task, open), Unpaid),
    foldl(planner_set_aside, Unpaid, funds(Minerals, Gas, Supply), Funds),
    ranked(Tasks),
    (   Unpaid == []
    ->  planner_choose(Tasks, Funds, spending)
    ;   planner_choose(Tasks, Funds, saving)    % a reservation would take the winner's money
    ).

planner_choose([Task|Tasks], Funds, Mood) :-
    (   (   offered(Task, _)
        ;   timerRunning(planner_rest(Task))
        ;   \+ planner_is_unlocked(Task, Funds)
        )
    ->  planner_choose(Tasks, Funds, Mood)
    ;   planner_price(Task, Minerals, Gas, _),
        Funds = funds(MineralsLeft, GasLeft, _),
        Minerals =< max(0, MineralsLeft),
        Gas =< max(0, GasLeft)
    ->  commandAgents(To),
        offer(Task, To)
    ;   forall(( Mood == spending, planner_product(Task, Product) ), reserve(Product)),
        planner_set_aside(Task, Funds, Left),
        planner_choose(Tasks, Left, saving)
    ).

planner_set_aside(Task, funds(Minerals0, Gas0, Supply0), funds(Minerals, Gas, Supply)) :-
    planner_price(Task, M, G, S),
    Minerals is Minerals0 - M,
    Gas is Gas0 - G,
    Supply is Supply0 - S.

planner_product(Task, Product) :-
    buys(Task, Product),
    costs(Product, _, _, _, _, _),
    !.

planner_price(Task, Minerals, Gas, Supply) :-
    (   planner_product(Task, Product)
    ->  costs(Product, Minerals, Gas, SupplyOrEnergy, _, _),
        (   unit(Product, _)
        ->  Supply is max(0, SupplyOrEnergy)
        ;   Supply = 0
        )
    ;   [Minerals, Gas, Supply] = [0, 0, 0]
    ).

planner_is_unlocked(Task, funds(_, _, SupplyLeft)) :-
    planner_price(Task, _, _, Supply),
    Supply =< max(0, SupplyLeft),
    forall(( planner_product(Task, Product),
             costs(Product, _, _, _, _, Required),
             member(Need, Required)
           ),
           planner_has(Need)).

planner_has(Need) :-
    (   unit(Need, _)
    ->  isA(Type, Need),
        own(_, Type, _, _)
    ;   researched(Upgrades),
        memberchk(Need, Upgrades)
    ),
    !.
