:- module(sc2eis_goal_dates,
          [ date_goal/2                 % +Goal, -Call
          ]).
:- use_module(library(date), [date_time_value/3, day_of_the_week/2, parse_time/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../../runtime/limits', [must_be_short/1]).
:- use_module('../../runtime/sleeping', [stay_awake/0]).
:- use_module('../../runtime/state/round', []).
:- use_module(mind).
:- use_module(text, [must_be_text/1]).

/** <module> GOAL's built-ins for dates, with the game's clock and with UTC as the local zone
*/

%!  date_goal(+Goal, -Call) is semidet.

date_goal(Goal, sc2eis_goal_dates:(must_be_short(Goal), Own)) :-
    functor(Goal, Name, Arity),
    functor(General, Name, Arity),
    version(General, Own),
    General = Goal.

version(get_time(Now),                      game_time(Now)).
version(date_time_value(Key, Date, Value),  date_time_value(Key, Date, Value)).
version(day_of_the_week(Date, Day),         day_of_the_week(Date, Day)).
version(date_time_stamp(Date, Stamp),       stamp(Date, Stamp)).
version(stamp_date_time(Stamp, Date, Zone), date(Stamp, Date, Zone)).
version(format_time(Sink, Format, Time),    formatted(Sink, Format, Time)).
version(format_time(Sink, Format, Time, _), formatted(Sink, Format, Time)).
version(parse_time(Text, Stamp),            parsed(Text, _, Stamp)).
version(parse_time(Text, Format, Stamp),    parsed(Text, Format, Stamp)).

game_time(Now) :-
    stay_awake,
    fields(round, [now=Now]).

stamp(Date, Stamp) :-
    (   Date = date(Year, Month, Day)
    ->  Whole = date(Year, Month, Day, 0, 0, 0, 0, -, -)
    ;   Whole = Date,
        ignore(arg(7, Whole, 0))
    ),
    date_time_stamp(Whole, Stamp).

date(Stamp, Date, Zone) :-
    (   Zone = local
    ->  stamp_date_time(Stamp, Date, 'UTC')
    ;   stamp_date_time(Stamp, Date, Zone)
    ).

formatted(Sink, Format, Time) :-
    must_be_text(Sink),
    (   number(Time)
    ->  Stamp = Time
    ;   stamp(Time, Stamp)
    ),
    (   compound(Time),
        arg(7, Time, Offset)
    ->  date(Stamp, Date, Offset)
    ;   date(Stamp, Date, local)
    ),
    format_time(Sink, Format, Date, posix).

% The first ending that fits gives a text its missing time of day and zone.
parsed(Text, Format, Stamp) :-
    member(Ending, ['Z', 'T00:00Z', '']),
    atom_concat(Text, Ending, Whole),
    parse_time(Whole, Format, Found),
    !,
    Stamp = Found.
