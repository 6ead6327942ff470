/** <module> Squads that defend and attack

For a manager, whose army loads `soldier`. It loads `odds`, `hunt` and `views`, and gives its orders once
a second. New units join the squad `guard`, which waits at the rally point and defends the bases. Once
that is large enough, and stronger than the army that has been seen, its members join the `attackers`. Those
fall back from a fight that they would lose, and come home if the guard needs them and they are near. It
posts `rally` as `X-Y`, in front of the foremost base, or from three bases on between the foremost two. The program may define these:

- `attackAt(Supply)`: the army supply at which to attack; 60 by default. At 190 in all it attacks anyway.
- `squadFor(Type, Squad)`: another squad for a type, for as long as it holds. Queens are in `home`, which only defends.
- `orderFor(Squad, Order)`: overrides a squad's order, with `attack(X, Y)`, `wait(X, Y)`, `retreat(X, Y)`,
  `search(Places)` or `none`.
*/

:- use_module(library(odds)).
:- use_module(library(hunt)).
:- use_module(library(views)).
:- use_module(library(defence)).
:- dynamic squads_member/2, squads_outmatched/0.

attackAt(_) :- fail.
orderFor(_, _) :- fail.
squadFor(queen, home).

%!  inSquad(?Id, ?Squad) is nondet.
%
%   The unit is a member of that squad.

inSquad(Id, Squad) :-
    squads_member(Id, Squad).

%!  armySupply(-Supply) is det.
%
%   The supply of the squads' members.

armySupply(Supply) :-
    squads_supply(_, Supply).

%!  threat(-X, -Y, -Army) is semidet.
%
%   The enemy that is closest to an own town hall, within 22 cells, and the army around it.

threat(X, Y, Army) :-
    squads_threat(X, Y, Army).

%!  outmatched is semidet.
%
%   The enemy army that has been seen, and not seen to die, is stronger than the own.

outmatched :-
    squads_outmatched.

event :-
    trainingFinished(id: Id),           % what has morphed may have a new agent
    delete(squads_member(Id, _)).
event :-
    every(1),
    squads_enlist,
    squads_find_halls,
    squads_look_for_threat,
    squads_weigh_defenders,
    squads_army(_, Ours),
    findall(Type, ( views_seen(Type, _), isA(Type, army) ), Seen),
    armyOf(Seen, Theirs),
    odds(Ours, Theirs, Odds),
    (   Odds < 1
    ->  insert(squads_outmatched)
    ;   delete(squads_outmatched)
    ),
    ignore(squads_regroup(Odds)),
    ignore(squads_call_up_workers),
    forall(squads_rally(X, Y), squads_post(rally, X-Y)),
    findall(Squad, squads_member(_, Squad), All),
    sort(All, Squads),
    forall(member(Squad, Squads), squads_command(Squad)).

squads_enlist :-
    forall(( squads_member(Id, _), \+ own(id: Id) ), delete(squads_member(Id, _))),
    forall(( own(id: Id, type: Type),
             isA(Type, army),
             \+ isA(Type, overlord),
             squads_move(Id, Type, Squad)
           ),
           squads_join(Id, Squad)).

squads_move(Id, Type, Squad) :-
    (   squadFor(Type, Squad)
    ->  \+ squads_member(Id, Squad)
    ;   \+ squads_member(Id, guard),
        \+ squads_member(Id, attackers),
        Squad = guard
    ).

squads_join(Id, Squad) :-
    delete(squads_member(Id, _)),
    insert(squads_member(Id, Squad)),
    send(Id, join(Squad)).

squads_merge(From, To) :-
    forall(squads_member(Id, From), squads_join(Id, To)),
    squads_weigh_defenders.

squads_army(Squad, Army) :-
    findall(Type, ( squads_member(Id, Squad), own(id: Id, type: Type) ), Types),
    armyOf(Types, Army).

squads_supply(Squad, Supply) :-
    squads_army(Squad, Army),
    aggregate_all(sum(N * Each),
                  ( member(N*Type, Army), costs(name: Type, supplyOrEnergy: Each) ),
                  Supply).

% The member that is nearest to the median, which stragglers do not move.
squads_centre(Squad, X, Y) :-
    findall(A-B, ( squads_member(Id, Squad), own(id: Id, x: A, y: B) ), Places),
    pairs_keys_values(Places, Xs, Ys),
    squads_median(Xs, MiddleX),
    squads_median(Ys, MiddleY),
    once(closestTo(MiddleX, MiddleY, X, Y, member(X-Y, Places))).

squads_median(Numbers, Median) :-
    msort(Numbers, Sorted),
    length(Sorted, N),
    Half is N // 2,
    nth0(Half, Sorted, Median).

% Who attacks, and who guards.
squads_regroup(Odds) :-
    squads_centre(attackers, X, Y),
    squads_should_return(X, Y, Odds),
    !,
    squads_merge(attackers, guard),
    startTimer(squads_resting, 25).
squads_regroup(Odds) :-
    \+ timerRunning(squads_resting),
    \+ ( squads_defenders(Defence), Defence < 8 ),
    squads_supply(guard, Guard),
    (   squads_member(_, attackers)
    ->  Guard >= 12
    ;   squads_is_full
    ->  true
    ;   Odds >= 1.2,
        (   attackAt(_)
        ->  once(( attackAt(Supply), Guard >= Supply ))
        ;   Guard >= 60
        )
    ),
    squads_merge(guard, attackers).

squads_is_full :-
    resources(usedSupply: Used),
    Used >= 190.

squads_should_return(X, Y, Overall) :-
    oddsAt(X, Y, 17, Odds),
    once(( Odds < 0.7 ; Overall < 0.9 )),
    \+ squads_is_full,
    startTimer(squads_retreat, 10).
squads_should_return(X, Y, _) :-
    squads_defenders(Odds),
    Odds < 1,
    squads_threat(ThreatX, ThreatY, _),
    distance(X, Y, ThreatX, ThreatY, Home),
    huntTarget(X, Y, TargetX, TargetY),
    distance(X, Y, TargetX, TargetY, Away),
    Home < Away + 30.

squads_command(Squad) :-
    (   orderFor(Squad, Order)
    ->  (   memberchk(Order, [attack(_, _), wait(_, _), retreat(_, _), search([_|_]), none])
        ->  true
        ;   throw(not_an_order(orderFor(Squad, Order)))
        )
    ;   squads_order(Squad, Order)
    ->  true
    ;   Order = none
    ),
    squads_post(order(Squad), Order),
    forall(( Order = attack(_, _), squads_centre(Squad, X, Y) ), squads_post(centre(Squad), X-Y)).

squads_order(attackers, Order) :-
    !,
    squads_centre(attackers, FromX, FromY),
    (   \+ squads_is_mopping_up,
        huntTarget(FromX, FromY, X, Y)
    ->  Order = attack(X, Y)
    ;   findall(X-Y, limit(6, enemyBuilding(X, Y)), Buildings),
        unseenPlaces(10, Unseen),
        append(Buildings, Unseen, Places),
        Order = search(Places)
    ).
squads_order(guard, retreat(X, Y)) :-
    timerRunning(squads_retreat),
    squads_rally(X, Y).
squads_order(Squad, Order) :-
    squads_threat(X, Y, _),
    once(closestTo(X, Y, HallX, HallY, squads_hall(HallX, HallY))),
    distance(X, Y, HallX, HallY, Distance),
    squads_defenders(Odds),
    (   (   Odds > 1.1
        ;   Distance < 12
        ;   squads_centre(Squad, OwnX, OwnY),       % the fight is on, and must not be piecemeal
            distance(X, Y, OwnX, OwnY, Apart),
            Apart < 11
        )
    ->  Order = attack(X, Y)
    ;   Order = wait(HallX, HallY)
    ).
squads_order(Squad, wait(X, Y)) :-
    Squad \== home,
    squads_rally(X, Y).

squads_is_mopping_up :-
    raw(enemyBases, 0),
    raw(enemy(army), Army),
    Army < 5,
    \+ unseenStart(_, _).

% A post wakes all who read the blackboard.
squads_post(Key, Value) :-
    (   posted(Key, Value)
    ->  true
    ;   post(Key, Value)
    ).
