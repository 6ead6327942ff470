% The part of squads.pl that watches over the bases. Programs do not load this themselves.

:- dynamic squads_hall/2, squads_threat/3, squads_defenders/1.

squads_find_halls :-
    delete(squads_hall(_, _)),
    forall(( views_town_hall(Type),
             (   own(type: Type, x: X, y: Y)
             ;   underConstruction(id: Id, x: X, y: Y),
                 friendly(Id, Type)
             )
           ),
           insert(squads_hall(X, Y))).

% The cells of lastSeen/3 can all be reached.
squads_rally(X, Y) :-
    once(enemyStart(EnemyX, EnemyY)),
    findall(A-B, closestTo(EnemyX, EnemyY, A, B, squads_hall(A, B)), [FirstX-FirstY|Others]),
    (   Others = [SecondX-SecondY, _|_],
        MiddleX is (FirstX + SecondX) // 2,
        MiddleY is (FirstY + SecondY) // 2,
        lastSeen(x: X, y: Y),
        abs(X - MiddleX) =< 5,
        abs(Y - MiddleY) =< 5
    ->  true
    ;   towards(FirstX, FirstY, EnemyX, EnemyY, 6, X, Y)
    ).

squads_look_for_threat :-
    delete(squads_threat(_, _, _)),
    findall(X-Y, squads_hall(X, Y), Halls),
    findall(Square-at(X, Y, Type),
            ( enemy(type: Type, x: X, y: Y),
              once(( member(HallX-HallY, Halls),
                     Square is (X - HallX) ** 2 + (Y - HallY) ** 2,
                     Square < 22 ** 2
                   )),
              once(( fights(Type) ; isA(Type, building) ))
            ),
            Near),
    (   keysort(Near, [_-at(X, Y, First)|Others]),
        \+ ( Others == [], isA(First, worker) )         % a scout
    ->  findall(Type,
                ( enemy(type: Type, x: A, y: B), (A - X) ** 2 + (B - Y) ** 2 < 15 ** 2 ),
                Types),
        armyOf(Types, Army),
        insert(squads_threat(X, Y, Army))
    ;   true
    ).

squads_weigh_defenders :-
    delete(squads_defenders(_)),
    forall(squads_defenders_odds(Odds), insert(squads_defenders(Odds))).

squads_defenders_odds(Odds) :-
    squads_threat(X, Y, Theirs),
    findall(Type,
            (   ( squads_member(Id, guard) ; squads_member(Id, home) ),
                own(id: Id, type: Type)
            ;   isA(Type, building),
                own(type: Type, x: A, y: B),
                (A - X) ** 2 + (B - Y) ** 2 < 9 ** 2
            ),
            Types),
    armyOf(Types, Ours),
    odds(Ours, Theirs, Odds).

% Workers fight beside their town hall if they make the difference, and otherwise get out of the way.
squads_call_up_workers :-
    squads_threat(X, Y, Theirs),
    oddsAt(X, Y, 15, Odds),
    once(closestTo(X, Y, HallX, HallY, squads_hall(HallX, HallY))),
    distance(X, Y, HallX, HallY, Near),
    once(( Near < 9, Odds < 0.9 ; Near < 15, Odds < 0.5 )),
    post(raid, X-Y, 10),
    findall(Id-Type,
            ( isA(Type, worker),
              closestTo(X, Y, A, B, own(Id, Type, A, B)),
              distance(HallX, HallY, A, B, Distance),
              Distance < 11
            ),
            Workers),
    (   between(1, 8, Pairs),
        N is 2 * Pairs,
        length(Called, N),
        append(Called, _, Workers),
        Called = [_-Type|_],
        odds([N*Type], Theirs, More),
        Odds + More / 2 > 1.4           % they get in each other's way
    ->  Near < 9,
        forall(member(Id-_, Called), send(Id, defend(X, Y)))
    ;   closestTo(X, Y, SafeX, SafeY, squads_hall(SafeX, SafeY)),
        distance(X, Y, SafeX, SafeY, Far),
        distance(HallX, HallY, SafeX, SafeY, Way),
        Way > 0,
        Far > Way + 3                   % so the way there leads away from the enemy
    ->  forall(member(Id-_, Workers), send(Id, evacuate(SafeX, SafeY)))
    ;   Near < 9,
        \+ ( squads_hall(OtherX, OtherY), OtherX-OtherY \== HallX-HallY ),     % the last stand
        forall(member(Id-_, Workers), send(Id, defend(X, Y)))
    ).
