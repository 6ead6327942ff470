:- module(sc2eis_random_stream,
          [ seed_match/1,               % +Seed
            use_own_stream/0,
            put_stream_away/1           % +Agent
          ]).
:- use_module('../sleeping').
:- use_module(agent).

/** <module> Each agent's random numbers, which repeat with the match's seed

Prolog has one generator. It holds an agent's state only from that agent's first draw in a turn to
the turn's end, and otherwise a spare state that is nobody's.
*/

%!  seed_match(+Seed) is det.

seed_match(Seed) :-
    nb_setval(sc2eis_seed, Seed),
    seed(0),
    random_property(state(Spare)),
    nb_setval(sc2eis_spare_state, Spare).

% Of a seed that fits in a word, Windows keeps only 32 bits. So we add the modulus by which GMP
% reduces seeds, which gives a big number with the same stream.
seed(Key) :-
    nb_getval(sc2eis_seed, Match),
    Seed is ((Match << 32) + Key) mod (1 << 64) + (1 << 19937) - 20027,
    set_random(seed(Seed)).

%!  use_own_stream is det.
%
%   Comes before the running agent draws. Seeding is slow, and so is left until then.

use_own_stream :-
    current(agent, Agent),
    fields(agent, Agent, [key=Key, generator=State, drawing=Drawing]),
    (   Drawing == true
    ->  true
    ;   stay_awake(Agent),
        set_field(agent, Agent, drawing, starting),     % a limit may strike before it is done
        (   State == none
        ->  seed(Key)
        ;   set_random(state(State))
        ),
        set_field(agent, Agent, drawing, true)
    ).

%!  put_stream_away(+Agent) is det.
%
%   Ends a turn in which Agent has drawn.

put_stream_away(Agent) :-
    (   fields(agent, Agent, [drawing=true])
    ->  random_property(state(State)),
        link_field(agent, Agent, generator, State)
    ;   true
    ),
    nb_getval(sc2eis_spare_state, Spare),
    set_random(state(Spare)),
    set_field(agent, Agent, drawing, false).
