:- module(sc2eis_random_numbers,
          [ seed_once/0
          ]).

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
        nb_getval(sc2eis_key, Key),
        Seed is (Match << 32) + Key,
        set_random(seed(Seed)),
        nb_setval(sc2eis_seeded, true)
    ).
