:- module(sc2eis_printing,
          [ print_goal/2,               % +Goal, -Safe
            say/2                       % +Format, +Arguments
          ]).
:- use_module(library(dcg/basics), [digits//1]).
:- use_module('../runtime/limits').
:- use_module('../runtime/reports').
:- use_module('../runtime/state/agent').

/** <module> Printing, which goes to the host under the agent's name
*/

%!  print_goal(?Goal, -Safe) is nondet.
%
%   Goal is one of Prolog's ways to print, and Safe is what a program runs in its place.

print_goal(write(Term),          sc2eis_printing:say("~w", [Term])).
print_goal(writeq(Term),         sc2eis_printing:say("~q", [Term])).
print_goal(writeln(Term),        sc2eis_printing:say("~w~n", [Term])).
print_goal(print(Term),          sc2eis_printing:say("~w~n", [Term])).
print_goal(nl,                   sc2eis_printing:say("~n", [])).
print_goal(format(Format),       sc2eis_printing:say(Format, [])).
print_goal(format(Format, Args), sc2eis_printing:say(Format, Args)).
print_goal(format(Sink, Format, Args), sc2eis_printing:format_to(Sink, Format, Args)).

%!  say(+Format, +Arguments) is det.

say(Format, Arguments) :-
    format_to(string(Raw), Format, Arguments),
    string_length(Raw, Length),
    spend(output, 1 + Length),
    (   nb_current(sc2eis_capturing, true)      % within a dialect's with_output_to/2
    ->  write(Raw)
    ;   plain_text(Raw, Text),
        fields(agent, [key=Key]),
        emit([print, Key, Text])
    ).

format_to(Sink, Format, Arguments) :-
    must_be_short(Format-Arguments),
    text_to_string(Format, String),
    (   (   Sink == user_output
        ;   Sink == user_error
        )
    ->  say(String, Arguments)
    ;   \+ ( nonvar(Sink),
             memberchk(Sink, [atom(_), string(_), codes(_), chars(_)])
           )
    ->  throw(problem(forbidden, [format(Sink)]))
    ;   string_codes(String, Codes),
        phrase(harmless, Codes)
    ->  format(Sink, String, Arguments)
    ;   throw(problem(directive, [String]))
    ).

% Leaves out ~@ and ~W, which call goals, and widths that would fill the memory.
harmless -->
    (   "~"
    ->  argument,
        ( ":" -> [] ; [] ),
        [Directive],
        { memberchk(Directive, `acdDefginNpqrRstw~|+kI`) },
        harmless
    ;   [_]
    ->  harmless
    ;   []
    ).

argument -->
    (   "`"
    ->  [_]
    ;   digits(Digits),
        { length(Digits, Count),
          Count =< 3
        }
    ).
