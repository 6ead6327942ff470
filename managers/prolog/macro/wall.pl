/** <module> A wall at the ramp

For workers and supply depots. With `producer`, the first depots and barracks go into the wall. Protoss
builds it of a pylon and a gateway, and leaves a door for its army. Zerg has no creep there, and builds
none. A depot is lowered, unless it is in the wall and an enemy on the ground is near.
*/

%!  wallSpot(?Type, -X, -Y) is semidet.
%
%   The next building of this type belongs at this cell.

wallSpot(Type, X, Y) :-
    member(Type-Side-Doors, [supplyDepot-2-0, barracks-3-0, pylon-2-1, gateway-3-0]),
    count(Type, N),
    findall(SiteX-SiteY, wallSite(SiteX, SiteY, Side), Sites),
    Index is N + Doors,
    nth0(Index, Sites, X-Y).

placement(Type, build(Type, X, Y)) :-
    wallSpot(Type, X, Y).

act(Action) :-
    self(_, supplyDepot),
    (   position(X, Y),
        wallSite(x: X, y: Y)
    ->  every(0.5),
        (   wall_is_threatened
        ->  Action = ability(raise)
        ;   Action = ability(lower)
        )
    ;   Action = ability(lower)
    ).

wall_is_threatened :-
    enemy(type: Type, x: X, y: Y),
    distanceTo(X, Y, Distance),
    Distance < 8,
    stats(type: Type, traits: Traits),
    memberchk(canMove, Traits),
    \+ memberchk(flies, Traits).
