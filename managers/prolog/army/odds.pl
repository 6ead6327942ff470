/** <module> Whether a fight can be won

For any agent. An army is a list of `N*Type`. Its strength follows from its health, its weapons, its
price, and how much of the other army it can hit. Upgrades, wounds, spells and the ground are left out.
*/

%!  odds(+Ours:list, +Theirs:list, -Odds) is det.
%
%   How many times as strong the first army is. Above 1 it should win.

odds(Ours, Theirs, Odds) :-
    odds_strength(Ours, Theirs, Own),
    odds_strength(Theirs, Ours, Other),
    Odds is (Own + 1) / (Other + 1).

%!  oddsAt(+X, +Y, +Radius, -Odds) is det.
%
%   The odds between the own units and the known enemies around a cell. Workers do not count.

oddsAt(X, Y, Radius, Odds) :-
    findall(Type, ( own(type: Type, x: A, y: B), odds_counts(Type, A, B, X, Y, Radius) ), Own),
    findall(Type, ( enemy(type: Type, x: A, y: B), odds_counts(Type, A, B, X, Y, Radius) ), Others),
    armyOf(Own, Ours),
    armyOf(Others, Theirs),
    odds(Ours, Theirs, Odds).

odds_counts(Type, X, Y, CentreX, CentreY, Radius) :-
    (X - CentreX) ** 2 + (Y - CentreY) ** 2 =< Radius ** 2,
    \+ isA(Type, worker).

%!  armyOf(+Types:list, -Army:list) is det.
%
%   Counts a list that has one type for each unit.

armyOf(Types, Army) :-
    msort(Types, Sorted),
    clumped(Sorted, Pairs),
    findall(N*Type, member(Type-N, Pairs), Army).

%!  fights(+Type) is semidet.
%
%   The type is armed, or helps those that are.

fights(Type) :-
    odds_weapon(Type, _, _, _).

% By Lanchester's square law it is the root of health times damage. The price stands for the rest.
odds_strength(Army, Targets, Strength) :-
    odds_totals(Army, totals(Health, _, Ground, Air, Price)),
    odds_totals(Targets, totals(TargetHealth, InAir, _, _, _)),
    Share is InAir / max(1, TargetHealth),
    Least is 0.05 * max(1, max(Ground, Air)),
    Damage is 1 / ((1 - Share) / max(Ground, Least) + Share / max(Air, Least)),
    Strength is sqrt(sqrt(Health * Damage) * Price).

odds_totals(Army, Totals) :-
    foldl(odds_add, Army, totals(0, 0, 0, 0, 0), Totals).

odds_add(N*Type, totals(Health0, InAir0, Ground0, Air0, Price0), Totals) :-
    (   odds_weapon(Type, G, A, Range)
    ->  stats(type: Type, maxHealth: Life, maxShield: Shield, traits: Traits),
        Health is Health0 + N * (Life + Shield),
        (   memberchk(flies, Traits)
        ->  InAir is InAir0 + N * (Life + Shield)
        ;   InAir = InAir0
        ),
        Ground is Ground0 + N * G * (1 + Range / 5),    % with a longer range, more can shoot at once
        Air is Air0 + N * A * (1 + Range / 5),
        odds_price(Type, Each),
        Price is Price0 + N * Each,
        Totals = totals(Health, InAir, Ground, Air, Price)
    ;   Totals = totals(Health0, InAir0, Ground0, Air0, Price0)
    ).

odds_price(zergling, 25) :-
    !.
odds_price(Type, Price) :-
    (   costs(name: Type, minerals: Minerals, gas: Gas, required: [Maker|_])
    ->  (   isA(Maker, army)
        ->  odds_price(Maker, Before)
        ;   Before = 0
        ),
        Price is Before + Minerals + Gas
    ;   Price = 0
    ).

% Damage in a second.
odds_weapon(Type, Ground, Air, Range) :-
    (   odds_unlisted(Type, G, A, R)
    ->  Ground-Air-Range = G-A-R
    ;   combat(type: Type, groundDamage: G, airDamage: A, cooldownLoops: Loops, range: Range),
        Loops > 0,
        seconds(Loops, Seconds),
        Ground is G / Seconds,
        Air is A / Seconds
    ).

% What these carry, do when deployed, hit at once, or heal.
odds_unlisted(bunker, 39, 39, 6).
odds_unlisted(carrier, 37, 37, 8).
odds_unlisted(siegeTank, 30, 0, 13).
odds_unlisted(colossus, 40, 0, 7).
odds_unlisted(widowMine, 8, 8, 5).
odds_unlisted(medivac, 6, 6, 4).
