:- module(sc2eis_chance,
          [ seed_once/0
          ]).
:- use_module(perception, [me/1]).

/** <module> Random numbers that repeat with the match's seed
*/

:- dynamic seed/1.                      % asserted by the host

%!  seed_once is det.
%
%   Gives the agent its own repeatable random numbers. That takes a millisecond, so it is left
%   until they may be needed.

seed_once :-
    (   nb_current(sc2eis_seeded, true)
    ->  true
    ;   seed(Match),
        me(Id),
        Seed is (Match << 32) + Id,
        set_random(seed(Seed)),
        nb_setval(sc2eis_seeded, true)
    ).
