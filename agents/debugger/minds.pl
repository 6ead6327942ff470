:- module(sc2eis_minds,
          [ open_trace/4,               % +Tracing, +Columns, +Locals, +Agents
            traced/2,                   % +Agent, :Turn
            close_trace/2,              % +Tracing, +Agents
            last_cycle/4,               % +Agent, -Tried, -Fired, -End
            binding_texts/3             % +Names, +Values, -Texts
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [reverse/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../compiler/programs').
:- use_module('../runtime/limits', [must_fit/1, without_stack_allowance/1]).
:- use_module('../runtime/reports').
:- use_module('../runtime/sleeping').
:- use_module('../runtime/state/agent').
:- use_module('../runtime/state/round', []).
:- use_module(belief_changes).
:- use_module(cycle_log).
:- use_module(percept_changes).
:- use_module(work).

/** <module> Tells a watcher what changes in an agent's mind

Tracing is `off` or trace(Generation, IsNew, IsDue). All is told afresh in a generation that is new,
and the work in a frame in which it is due. Of an entity's several agents, only the first is traced.
*/

sc2eis_records:layout(told,
    [ generation = 0,
      life = none,
      subscribed = 0,
      channels = [],
      % Of its last cycle
      firings = none,                   % none too if they were too large to keep
      fired = [],                       % the sites of those that were not skipped
      entries = [],                     % one for each rule that was tried
      end = none                        % as close_log/5 gives it
    ]).

:- meta_predicate traced(+, 0).

%!  open_trace(+Tracing, +Columns:list, +Locals:list, +Agents:list) is det.
%!  close_trace(+Tracing, +Agents:list) is det.
%
%   These stand round a frame's turns. Columns and Locals are as in store_changes/2.

open_trace(off, _, _, _).
open_trace(trace(Generation, IsNew, _), Columns, Locals, Agents) :-
    (   IsNew == true
    ->  take_work(Agents, _, _),        % of an earlier watcher, or from a checkpoint
        tell_global_percepts(all)
    ;   tell_global_percepts(Columns)
    ),
    tell_local_percepts(Locals),
    maplist(introduce(Generation), Agents).

close_trace(Tracing, Agents) :-
    (   Tracing = trace(_, _, true)
    ->  take_work(Agents, ByAgent, ByRule),
        format(string(Text), "[~w,~w]", [ByAgent, ByRule]),
        emit([work, Text])
    ;   true
    ).

% Tells all of an agent that is new to this generation, and wakes it so that its rules fire.
introduce(Generation, Agent) :-
    fields(agent, Agent, [key=Key, id=Id, life=Life, program=Program, subscribed=Bits, told=Told]),
    (   (   fields(told, Told, [generation=Generation, life=Life, subscribed=Bits])
        ;   Key \== Id
        ;   Life == none
        )
    ->  true
    ;   new_record(told, [generation=Generation, life=Life, subscribed=Bits], New),
        set_field(agent, Agent, told, New),
        stay_awake(Agent),
        emit([mind, Id, Program]),
        tell_all_percepts(Agent),
        \+ \+ tell_all_beliefs(Agent),
        tell_channels(Agent)
    ).

%!  traced(+Agent, :Turn) is det.
%
%   Runs the agent's Turn, and tells what it has changed.

traced(Agent, Turn) :-
    (   fields(agent, Agent, [key=Id, id=Id])
    ->  open_log(Agent),
        statistics(inferences, Before),
        call(Turn),
        statistics(inferences, After),
        close_log(Agent, Firings, Entries, End, Changed),
        note_work(Agent, Before, After, Entries),
        (   Changed == true
        ->  without_stack_allowance(tell_belief_changes(Agent))
        ;   true
        ),
        tell_channels(Agent),
        tell_cycle(Agent, Firings, Entries, End)
    ;   call(Turn)
    ).

%!  last_cycle(+Agent, -Tried:list, -Fired:list, -End) is semidet.
%
%   The sites of the rules that it tried and of those that fired, the latest of which is first. End
%   is as close_log/5 gives it. Fails unless that cycle was traced.

last_cycle(Agent, Tried, Fired, End) :-
    fields(round, [tracing=trace(Generation, _, _)]),
    fields(agent, Agent, [told=Told]),
    fields(told, Told, [generation=Generation, entries=Entries, fired=Fired, end=End]),
    End \== none,
    pairs_keys(Entries, Tried).

tell_channels(Agent) :-
    fields(agent, Agent, [id=Id, channels=Channels, told=Told]),
    fields(told, Told, [channels=Before]),
    (   Before == Channels
    ->  true
    ;   set_field(told, Told, channels, Channels),
        tell_difference(Id, channels, Before, Channels)
    ).

tell_cycle(Agent, Firings, Entries, End) :-
    fields(agent, Agent, [id=Id, program=Program, told=Told]),
    fields(told, Told, [firings=OldFirings, end=OldEnd]),
    sort(1, @<, Entries, Distinct),
    link_field(told, Told, entries, Distinct),
    link_field(told, Told, end, End),
    (   Firings =@= OldFirings,
        ( End == OldEnd ; End = after(_), OldEnd = after(_) )
    ->  true
    ;   (   catch(must_fit(Firings), error(resource_error(_), _), fail)
        ->  link_field(told, Told, firings, Firings)
        ;   set_field(told, Told, firings, none)
        ),
        fired_sites(Firings, Fired),
        link_field(told, Told, fired, Fired),
        emit([cycle, Id]),
        reverse(Firings, InOrder),
        without_stack_allowance(maplist(tell_firing(Id, Program), InOrder)),
        (   End = error(Rule, Site, Fields)
        ->  emit([broken_off, Id, Rule, Site|Fields])
        ;   true
        )
    ).

fired_sites([], []).
fired_sites([firing(Site, _, _, Skipped)|Firings], Sites) :-
    (   Skipped == no
    ->  Sites = [Site|Others]
    ;   Sites = Others
    ),
    fired_sites(Firings, Others).

tell_firing(Id, Program, firing(Site, Values, Actions, Skipped)) :-
    rule_variables(Site, Program, Names),
    !,
    binding_texts(Names, Values, Bindings),
    (   Actions == []
    ->  Doing = ''
    ;   maplist(brief_text, Actions, Texts),
        atomic_list_concat(Texts, ', ', Doing)
    ),
    (   Skipped = because(Reason)
    ->  brief_text(Reason, Why)
    ;   Why = ''
    ),
    emit([firing, Id, Site, Doing, Why|Bindings]).

%!  binding_texts(+Names, +Values, -Texts) is det.
%
%   Each of Texts is such as "X = 3". Variables that are not bound are left out.

binding_texts([], [], []).
binding_texts([Name|Names], [Value|Values], Texts) :-
    (   var(Value)
    ->  Texts = Others
    ;   brief_text(Value, Brief),
        atomics_to_string([Name, " = ", Brief], Text),
        Texts = [Text|Others]
    ),
    binding_texts(Names, Values, Others).
