:- module(sc2eis_minds,
          [ tell_percepts/1,            % +Locals
            introduce/2,                % +Generation, +Agent
            traced/3,                   % +Tracing, +Agent, :Turn
            tell_work/0,
            binding_texts/3             % +Names, +Values, -Texts
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2, reverse/2, sum_list/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../compiler/programs').
:- use_module('../runtime/limits', [must_fit/1, without_stack_allowance/1]).
:- use_module('../runtime/reports').
:- use_module('../runtime/sleeping').
:- use_module('../runtime/state/agent').
:- use_module('../runtime/state/percept_store', [local_slot/2]).
:- use_module(belief_changes).
:- use_module(cycle_log).

/** <module> Tells a watcher what changes in an agent's mind

Tracing is trace(Generation, Measured). All is told afresh in a new generation, and work is counted
in the frames that are measured. Of an entity's several agents, only the first is traced.
*/

sc2eis_records:layout(told,
    [ generation = 0,
      life = none,
      channels = [],
      firings = none
    ]).

:- meta_predicate traced(+, +, 0).

:- dynamic worked/3.                    % Key, Inferences, ByRule

%!  tell_percepts(+Locals:list) is det.
%
%   Locals is as store_changes/2 gives it. The host works out which facts are new.

tell_percepts(Locals) :-
    forall(member(local(Name, Entities, Rows, Emptied), Locals),
           (   format(string(Owners), "[~w,~w]", [Entities, Emptied]),
               term_lines(Rows, Lines),
               emit([percepts, Name, Owners, Lines])
           )).

%!  introduce(+Generation, +Agent) is det.
%
%   Tells all of an agent that is new to this generation, and wakes it so that its rules fire.

introduce(Generation, Agent) :-
    fields(agent, Agent, [key=Key, id=Id, life=Life, program=Program, percepts=Percepts, told=Told]),
    (   (   fields(told, Told, [generation=Generation, life=Life])
        ;   Key \== Id
        ;   Life == none
        )
    ->  true
    ;   new_record(told, [generation=Generation, life=Life], New),
        set_field(agent, Agent, told, New),
        stay_awake(Agent),
        emit([mind, Id, Program]),
        forall(( local_slot(Name, Slot), arg(Slot, Percepts, Facts), Facts = [_|_] ),
               (   findall(Id, member(_, Facts), Entities),
                   tell_percepts([local(Name, Entities, Facts, [])])
               )),
        \+ \+ tell_all_beliefs(Agent),
        tell_channels(Agent)
    ).

%!  traced(+Tracing, +Agent, :Turn) is det.
%
%   Runs the agent's Turn, and tells what it has changed.

traced(trace(_, Measured), Agent, Turn) :-
    (   fields(agent, Agent, [key=Id, id=Id])
    ->  open_log(Agent, Measured),
        statistics(inferences, Start),
        call(Turn),
        statistics(inferences, End),
        close_log(Agent, Firings, Entries, Changed),
        (   Measured == true
        ->  Work is End - Start,
            by_rule(Entries, End, ByRule),
            assertz(worked(Id, Work, ByRule))
        ;   true
        ),
        (   Changed == true
        ->  without_stack_allowance(tell_belief_changes(Agent))
        ;   true
        ),
        tell_channels(Agent),
        tell_firings(Agent, Firings)
    ;   call(Turn)
    ).

by_rule([], _, []).
by_rule([Site-Start|Earlier], End, [Site-Work|Others]) :-
    Work is End - Start,
    by_rule(Earlier, Start, Others).

%!  tell_work is det.
%
%   Ends a frame that is measured.

tell_work :-
    findall([Id, Work], worked(Id, Work, _), ByAgent),
    findall(Pair, ( worked(_, _, Pairs), member(Pair, Pairs) ), All),
    retractall(worked(_, _, _)),
    keysort(All, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall([Site, Work], ( member(Site-Each, Groups), sum_list(Each, Work) ), ByRule),
    format(string(Text), "[~w,~w]", [ByAgent, ByRule]),
    emit([work, Text]).

tell_channels(Agent) :-
    fields(agent, Agent, [id=Id, channels=Channels, told=Told]),
    fields(told, Told, [channels=Before]),
    (   Before == Channels
    ->  true
    ;   set_field(told, Told, channels, Channels),
        tell_difference(Id, channels, Before, Channels)
    ).

tell_firings(Agent, Firings) :-
    fields(agent, Agent, [id=Id, program=Program, told=Told]),
    fields(told, Told, [firings=Before]),
    (   Firings =@= Before
    ->  true
    ;   (   catch(must_fit(Firings), error(resource_error(_), _), fail)
        ->  link_field(told, Told, firings, Firings)
        ;   set_field(told, Told, firings, none)
        ),
        emit([cycle, Id]),
        reverse(Firings, InOrder),
        without_stack_allowance(maplist(tell_firing(Id, Program), InOrder))
    ).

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
