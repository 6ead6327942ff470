:- module(sc2eis_cycle,
          [ cycle/4                     % +Id, +Program, +Watch, -Acts
          ]).
:- use_module('../builtins/beliefs', []).
:- use_module(deciding).
:- use_module('../debugger/minds', [note_firing/4]).
:- use_module('../compiler/programs').

/** <module> One cycle of a Prolog agent: init, event, act
*/

%!  cycle(+Id, +Program, +Watch, -Acts:list) is det.
%
%   Watch is as decide/4 takes it.

cycle(Me, Program, Watch, Acts) :-
    (   feature(Program, tables)
    ->  abolish_private_tables          % they may rest on percepts and beliefs
    ;   true
    ),
    Watch = watch(_, Tracing),
    (   nb_getval(sc2eis_cycles, none-_)
    ->  run_all(Tracing, Program, init, '$init')
    ;   true
    ),
    sc2eis_beliefs:drop_achieved_goals,
    run_all(Tracing, Program, event, '$event'),
    sc2eis_beliefs:drop_achieved_goals,
    decide(Program, Me, Watch, Acts).

% Each clause is called by its site, so that a cut in one does not reach the others. Tracing takes
% no inference after a clause's first solution, so that it does not push a cycle over its limit.
run_all(off, Program, Hook, Name) :-
    (   hook(Program, Hook, Site),
        nb_setval(sc2eis_site, Site),
        call(Program:Name, Site),
        fail
    ;   true
    ).
run_all(trace(_, _), Program, Hook, Name) :-
    (   hook(Program, Hook, Site),
        nb_setval(sc2eis_site, Site),
        Noted = noted(_),
        call(Program:Name, Site, Values),
        Noted = noted(Yet),
        var(Yet),
        nb_setarg(1, Noted, true),
        note_firing(Site, Values, [], no),
        fail
    ;   true
    ).
