:- module(sc2eis_round,
          [ open_round/2,               % +Loop, +Tracing
            set_rate/1                  % +LoopsPerSecond
          ]).
:- use_module(records).

/** <module> What all agents share in one frame
*/

sc2eis_records:layout(round,
    [ loop = 0,
      now = 0.0,                        % the same in seconds
      previous = 0.0,                   % the time of the frame before
      rate = 1,                         % loops in a second
      tracing = off,                    % or trace(Generation, IsNew, IsDue), as in minds.pl
      changed = 0,                      % the topics that are new for all, as in sleeping.pl
      adjusted = 0,                     % those of them that agents' choices have changed
      audience = none,                  % whom the frame's messages are for: none, ids or groups
      told_stock = none,                % as the connector sent it
      stock = none,                     % less what has been chosen
      spent = spent(0, 0, 0)            % minerals, gas and supply
    ]).

:- new_record(round, [], Round),
   nb_setval(sc2eis_round, Round).

%!  set_rate(+LoopsPerSecond) is det.

set_rate(Rate) :-
    set_field(round, rate, Rate).

%!  open_round(+Loop, +Tracing) is det.
%
%   What the last round's choices had changed is changed back, which is news too.

open_round(Loop, Tracing) :-
    current(round, Round),
    fields(round, Round, [now=Previous, rate=Rate, adjusted=Adjusted]),
    Now is Loop / Rate,
    set_field(round, Round, now, Now),
    set_field(round, Round, previous, Previous),
    set_field(round, Round, loop, Loop),
    set_field(round, Round, tracing, Tracing),
    set_field(round, Round, changed, Adjusted),
    set_field(round, Round, adjusted, 0).
