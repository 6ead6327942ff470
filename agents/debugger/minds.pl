:- module(sc2eis_minds,
          [ open_trace/2,               % +Tracing, +Locals
            close_trace/2,              % +Tracing, +Program
            enter_rule/1,               % +Site
            note_firing/4,              % +Site, +Values, +Actions, +Skipped
            has_fired/2,                % +Site, +Skipped
            note_sleep/0,
            emit_rule_work/0,
            binding_texts/3             % +Names, +Values, -Texts
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/3, member/2, reverse/2]).
:- use_module(library(ordsets), [ord_subtract/3]).
:- use_module('../runtime/perception', [all_locals/1]).
:- use_module('../compiler/programs').
:- use_module('../runtime/reports').
:- use_module('../runtime/belief_store', [believed/2]).

/** <module> Tells a watcher what changes in an agent's mind

Tracing is trace(Generation, Measured). All is told afresh in a new generation, and work is counted
in the frames that are measured. None of this runs while nobody watches.
*/

:- thread_local told/2.                 % Base, Facts
:- dynamic worked/1.                    % Site

%!  open_trace(+Tracing, +Locals) is det.
%
%   Comes before the agent takes in its changed local percepts.

open_trace(trace(Generation, Measured), Locals) :-
    nb_setval(sc2eis_fired, fired([])),
    (   nb_current(sc2eis_told, Generation-_)
    ->  tell_locals(Locals)
    ;   nb_setval(sc2eis_restless, true)
    ),
    (   Measured == true
    ->  statistics(inferences, Now),
        nb_setval(sc2eis_meter, meter(Now, Now, none))
    ;   nb_setval(sc2eis_meter, off)
    ).

tell_locals([]).
tell_locals([Name-Facts|Locals]) :-
    (   nb_current(Name, Old)
    ->  tell_difference(percepts, Old, Facts)
    ;   tell_difference(percepts, [], Facts)
    ),
    tell_locals(Locals).

%!  enter_rule(+Site) is det.
%
%   The work from here on is that rule's.

enter_rule(Site) :-
    nb_getval(sc2eis_meter, Meter),
    (   Meter = meter(_, Since, Rule)
    ->  statistics(inferences, Now),
        (   Rule == none
        ->  true
        ;   get_flag(Rule, Before),
            (   Before =:= 0
            ->  assertz(worked(Rule))
            ;   true
            ),
            Total is Before + Now - Since,
            set_flag(Rule, Total)
        ),
        nb_setarg(3, Meter, Site),
        statistics(inferences, Later),
        nb_setarg(2, Meter, Later)
    ;   true
    ).

%!  emit_rule_work is det.

emit_rule_work :-
    forall(retract(worked(Site)),
           ( flag(Site, Work, 0),
             emit([rule_work, Site, Work])
           )).

%!  note_firing(+Site, +Values, +Actions, +Skipped) is det.
%
%   Keeps the first time in a cycle that a rule fires, and the first that its action is skipped.
%   Skipped is `no` or because(Reason).

note_firing(Site, Values, Actions, Skipped) :-
    (   has_fired(Site, Skipped)
    ->  true
    ;   nb_getval(sc2eis_fired, Box),
        Box = fired(Fired),
        functor(Skipped, Kind, _),
        duplicate_term(Site-Kind-firing(Values, Actions, Skipped), Firing),
        nb_linkarg(1, Box, [Firing|Fired])
    ).

%!  has_fired(+Site, +Skipped) is semidet.

has_fired(Site, Skipped) :-
    nb_getval(sc2eis_fired, fired(Fired)),
    functor(Skipped, Kind, _),
    memberchk(Site-Kind-_, Fired).

%!  note_sleep is det.
%
%   The agent sleeps, since it would do as it did last.

note_sleep :-
    nb_getval(sc2eis_last_fired, Fired),
    nb_setval(sc2eis_fired, fired(Fired)).

%!  close_trace(+Tracing, +Program) is det.

close_trace(_, none) :-
    !.
close_trace(trace(Generation, _), Program) :-
    nb_getval(sc2eis_lived, Life),
    nb_getval(sc2eis_key, Key),
    (   nb_getval(sc2eis_meter, meter(Start, _, _))
    ->  enter_rule(none),
        statistics(inferences, Now),
        Work is Now - Start,
        emit([agent_work, Key, Work])
    ;   true
    ),
    (   nb_current(sc2eis_told, Generation-Life)
    ->  (   nb_getval(sc2eis_changed, true)
        ->  tell_bases(Program)
        ;   true
        )
    ;   nb_setval(sc2eis_told, Generation-Life),
        tell_all(Key, Program)
    ),
    tell_firings(Key, Program).

tell_all(Key, Program) :-
    emit([mind, Key, Program]),
    nb_setval(sc2eis_last_fired, none),
    retractall(told(_, _)),
    all_locals(Locals),
    findall(Fact, ( member(_-Facts, Locals), member(Fact, Facts) ), Percepts),
    tell_difference(percepts, [], Percepts),
    tell_bases(Program).

tell_bases(Program) :-
    findall(Fact, believed(Program, Fact), Beliefs),
    tell_base(beliefs, Beliefs),
    findall(Goal, sc2eis_beliefs:adopted(Goal, _), Goals),
    tell_base(goals, Goals),
    nb_getval(sc2eis_channels, Channels),
    tell_base(channels, Channels).

tell_base(Base, Facts) :-
    (   told(Base, Old)
    ->  true
    ;   Old = []
    ),
    (   Old =@= Facts
    ->  true
    ;   retractall(told(Base, _)),
        assertz(told(Base, Facts)),
        tell_difference(Base, Old, Facts)
    ).

tell_difference(Base, Old, New) :-
    nb_getval(sc2eis_key, Key),
    \+ \+ ( term_variables(Old-New, Variables),
            maplist(=('$VAR'('_')), Variables),
            sort(Old, Before),
            sort(New, After),
            ord_subtract(Before, After, Deleted),
            ord_subtract(After, Before, Added),
            emit([base, Key, Base, terms(Deleted), terms(Added)])
          ).

tell_firings(Key, Program) :-
    nb_getval(sc2eis_fired, fired(Latest)),
    nb_getval(sc2eis_last_fired, Before),
    (   Latest =@= Before
    ->  true
    ;   nb_setval(sc2eis_last_fired, Latest),
        emit([cycle, Key]),
        reverse(Latest, Fired),
        forall(member(Site-_-Firing, Fired), tell_firing(Key, Program, Site, Firing))
    ).

tell_firing(Key, Program, Site, firing(Values, Actions, Skipped)) :-
    once(rule_variables(Site, Program, Names)),
    binding_texts(Names, Values, Bindings),
    findall(Text, ( member(Action, Actions), brief_text(Action, Text) ), Texts),
    atomic_list_concat(Texts, ', ', Doing),
    (   Skipped = because(Reason)
    ->  brief_text(Reason, Why)
    ;   Why = ''
    ),
    append([firing, Key, Site, Doing, Why], Bindings, Fields),
    emit(Fields).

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
