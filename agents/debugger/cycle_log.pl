:- module(sc2eis_cycle_log,
          [ open_log/1,                 % +Agent
            close_log/5,                % +Agent, -Firings, -Entries, -End, -Changed
            take_changes/1,             % -Changes
            entry_goal/3,               % ?Agent, +Site, -Goal
            firing_goal/4,              % ?Agent, +Number, ?Firing, -Goal
            note_firing/3,              % +Agent, +Number, +Firing
            note_error/3,               % +Agent, +Site, +Fields
            note_added/2,               % +Agent, +Stored
            note_touched/2,             % +Agent, +Pattern
            idle/0,
            idle_thrice/0
          ]).
:- use_module(library(terms), [term_size/2]).
:- use_module('../runtime/state/agent').

/** <module> What a cycle does, noted as it goes

Each note takes the same number of inferences whether or not anybody watches, so that tracing never
decides where a cycle meets its limit. All the work of telling comes after the cycle.
*/

sc2eis_records:layout(log,
    [ fired = fired(0, []),             % two bits for each rule that has, and the latest first
      entries = [],                     % Site-Inferences, the latest first
      error = none,                     % or error(Rule, Site, Fields)
      changed = false                   % there are changes to beliefs or goals
    ]).

% Changes are kept off the stack, of which an agent has only so much.
:- dynamic added/1.

%!  open_log(+Agent) is det.

open_log(Agent) :-
    fields(log, Log, [fired=fired(0, []), entries=[], error=none, changed=false]),
    link_field(agent, Agent, log, Log).

%!  close_log(+Agent, -Firings:list, -Entries:list, -End, -Changed:boolean) is det.
%
%   Firings and Entries have the latest first. End is after(Rule) or error(Rule, Site, Fields), with
%   the last rule that was tried, or `none`. If Changed, take_changes/1 must follow.

close_log(Agent, Firings, Entries, End, Changed) :-
    fields(agent, Agent, [log=Log]),
    fields(log, Log, [fired=fired(_, Firings), entries=Entries, error=Error, changed=Changed]),
    (   Error == none
    ->  last_rule(Entries, Rule),
        End = after(Rule)
    ;   End = Error
    ),
    set_field(agent, Agent, log, off).

%!  take_changes(-Changes:list) is det.
%
%   Each is added(Stored) or touched(Pattern), where a variable stands for everything.

take_changes(Changes) :-
    findall(added(Fact), added(Fact), Changes, Touched),
    retractall(added(_)),
    findall(touched(Pattern),
            ( recorded(sc2eis_touched, Pattern, Reference), erase(Reference) ),
            Touched).

%!  idle is det.
%!  idle_thrice is det.
%
%   One inference or three, in place of those that only tracing needs.

idle.

idle_thrice :-
    idle,
    idle.

%!  entry_goal(?Agent, +Site, -Goal) is det.
%
%   Goal starts a compiled rule. The work from there on is that rule's, and so is any error that
%   none of its goals owns.

entry_goal(Agent, Site, Goal) :-
    fields(agent, Record, [log=Log]),
    fields(log, Open, [entries=Entries]),
    field_position(log, entries, N),
    Goal = ( nb_linkval(sc2eis_site, Site),
             Agent = Record,
             (   Log = Open
             ->  statistics(inferences, Now),
                 nb_linkarg(N, Log, [Site-Now|Entries])
             ;   sc2eis_cycle_log:idle,
                 sc2eis_cycle_log:idle
             )
           ).

%!  firing_goal(?Agent, +Number, ?Firing, -Goal) is det.
%
%   Goal does as note_firing/3 for a rule that has fired, and builds Firing only if it must.

firing_goal(Agent, Number, Firing, Goal) :-
    fields(agent, Record, [log=Log]),
    Goal = ( Agent = Record,
             (   Log == off
             ->  sc2eis_cycle_log:idle_thrice
             ;   sc2eis_cycle_log:note_firing(Agent, Number, Firing)
             )
           ).

%!  note_firing(+Agent, +Number, +Firing) is det.
%
%   Keeps the first time in a cycle that a rule fires, and the first that its action is skipped.
%   Firing is firing(Site, Values, Actions, Skipped), where Skipped is `no` or because(Reason).

note_firing(Agent, Number, Firing) :-
    fields(agent, Agent, [log=Log]),
    (   Log \== off,
        fields(log, Log, [fired=fired(Bits, Firings)]),
        (   Firing = firing(_, _, _, no)
        ->  Bit is 1 << (2 * Number)
        ;   Bit is 2 << (2 * Number)
        ),
        Bits /\ Bit =:= 0
    ->  More is Bits \/ Bit,
        duplicate_term(Firing, Copy),
        link_field(log, Log, fired, fired(More, [Copy|Firings]))
    ;   idle,
        idle
    ).

%!  note_error(+Agent, +Site, +Fields:list) is det.
%
%   An error at Site ends the cycle. Fields is as problem_fields/2 gives it.

note_error(Agent, Site, Fields) :-
    fields(agent, Agent, [log=Log]),
    (   fields(log, Log, [entries=Entries, error=none])
    ->  last_rule(Entries, Rule),
        set_field(log, Log, error, error(Rule, Site, Fields))
    ;   true
    ).

last_rule([], none).
last_rule([Rule-_|_], Rule).

%!  note_added(+Agent, +Stored) is det.
%
%   Agent is about to add a small, ground fact that it does not have.

note_added(Agent, Stored) :-
    fields(agent, Agent, [log=Log]),
    (   Log == off
    ->  idle,
        idle
    ;   set_field(log, Log, changed, true),
        assertz(added(Stored))
    ).

%!  note_touched(+Agent, +Pattern) is det.
%
%   Agent is about to add or remove clauses that match Pattern.

note_touched(Agent, Pattern) :-
    fields(agent, Agent, [log=Log]),
    term_size(Pattern, Cells),
    (   Log == off
    ->  idle,
        idle
    ;   set_field(log, Log, changed, true),
        (   Cells < 500
        ->  recordz(sc2eis_touched, Pattern)
        ;   recordz(sc2eis_touched, _)
        )
    ).
