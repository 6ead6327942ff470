:- module(sc2eis_goal_testing,
          [ run_steps/1,                % +Steps
            conclude/1                  % +Why
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../../compiler/programs', [feature/2]).
:- use_module('../../runtime/reports').

/** <module> The checks of a .test2g, inside the agent under test

A check is armed when its module is first entered. It is looked at whenever a module is entered or
left, and after each action. Each check ends in one record, with the verdict `passed`, `failed`,
`interrupted` or `skipped`.
*/

:- dynamic check/5.                     % Program, Module-Parameters, Site, Base, Check
:- thread_local
    armed/2,                            % Module, Parameters of its latest call
    inside/1,                           % Module
    decided/2,                          % Site, Module
    triggered/2,                        % Site, Solutions
    awaited/2.                          % Site, Solution

%!  run_steps(+Steps:list) is det.

run_steps([]).
run_steps([step(Act, Base, Until)|Steps]) :-
    nb_setval(sc2eis_until, Base-Until),
    reset(Act, until, _),
    nb_setval(sc2eis_until, _-fail),
    run_steps(Steps).

done(Action) :-
    nb_current(sc2eis_done, Action).

performed(Action, context(_, Base, _)) :-
    nb_setval(sc2eis_done, Action),
    look(Base).

observe(entered, Module-Parameters, Base) :-
    arm(Module, Parameters),
    assertz(inside(Module)),
    forall(( open_check(Module, Site, Base, pre(Holds)), \+ Holds ),
           decide(Site, Module, failed, entry)),
    look(Base).
observe(left, Module-Parameters, Base) :-
    arm(Module, Parameters),
    ignore(retract(inside(Module))),
    forall(( open_check(Module, Site, Base, post(Holds)), \+ Holds ),
           decide(Site, Module, failed, exit)),
    look(Base).

arm(Module, Parameters) :-
    retractall(armed(Module, _)),
    assertz(armed(Module, Parameters)).

open_check(Module, Site, Base, Check) :-
    nb_getval(sc2eis_program, Program),
    check(Program, Module-Parameters, Site, Base, Check),
    (   armed(Module, Given)
    ->  Parameters = Given
    ;   true
    ),
    \+ decided(Site, Module).

look(Base) :-
    nb_setval(sc2eis_restless, true),
    forall(( armed(Module, _), open_check(Module, Site, Base, Check) ),
           ignore(judge(Check, Site, Module))),
    (   \+ \+ ( nb_current(sc2eis_until, Base-Until),
                call(Until)
              )
    ->  shift(until)
    ;   true
    ).

judge(always(Holds), Site, Module) :-
    \+ Holds,
    decide(Site, Module, failed, false).
judge(never(Holds), Site, Module) :-
    \+ \+ Holds,
    decide(Site, Module, failed, true).
judge(eventually(Holds), Site, Module) :-
    \+ \+ Holds,
    decide(Site, Module, passed, true).
judge(leadsto(Values, Trigger, Holds), Site, _) :-
    findall(Values, Trigger, Found),
    sort(Found, Solutions),
    (   triggered(Site, Before),
        Before =@= Solutions
    ->  true
    ;   retractall(triggered(Site, _)),
        assertz(triggered(Site, Solutions)),
        forall(( member(New, Solutions), \+ awaited(Site, New) ), assertz(awaited(Site, New)))
    ),
    forall(( awaited(Site, Values), \+ \+ Holds ), retractall(awaited(Site, Values))).

decide(Site, Module, Verdict, Reason) :-
    assertz(decided(Site, Module)),
    brief_text(Reason, Text),
    nb_getval(sc2eis_key, Key),
    emit([verdict, Key, Site, Verdict, Text]).

%!  conclude(+Why) is det.
%
%   Decides the checks that are still open when the agent ends.

conclude(Why) :-
    nb_getval(sc2eis_program, Program),
    (   feature(Program, tested)
    ->  nb_setval(sc2eis_until, _-fail),
        forall(( check(Program, Module-_, Site, _, Check), \+ decided(Site, Module) ),
               ( once(last_word(Check, Site, Module, Why, Verdict, Reason)),
                 decide(Site, Module, Verdict, Reason)
               )),
        nb_getval(sc2eis_key, Key),
        emit([concluded, Key, Why])
    ;   true
    ).

last_word(_, _, _, Why, interrupted, Why) :-
    memberchk(Why, [error, deleted]).
last_word(_, _, Module, _, interrupted, unentered) :-
    \+ armed(Module, _).
last_word(post(_), _, Module, _, skipped, unleft) :-
    inside(Module).
last_word(eventually(_), _, _, _, failed, never).
last_word(leadsto(_, _, _), Site, _, _, failed, Solution) :-
    awaited(Site, Solution).
last_word(_, _, _, _, passed, end).
