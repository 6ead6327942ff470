:- module(sc2eis_goal_testing,
          [ add_check/5,                % +Program, +Call, +Site, ?Base, +Check
            run_steps/1,                % +Steps
            done/1,                     % ?Action
            performed/2,                % +Action, +Context
            observe/3,                  % +Event, +Call, +Base
            conclude/1                  % +Why
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../../compiler/programs', [feature/2]).
:- use_module('../../runtime/reports').
:- use_module('../../runtime/sleeping', [stay_awake/0]).
:- use_module(mind).

/** <module> The checks of a .test2g, inside the agent under test

A check is armed when its module is first entered. It is looked at whenever a module is entered or
left, and after each action. Each check ends in one record, with the verdict `passed`, `failed`,
`interrupted` or `skipped`.
*/

:- dynamic
    check/5,                            % Program, Module-Parameters, Site, Base, Check
    noted/2.                            % Program, Note; only one agent runs a program under test

% The notes:
%
%     armed(Module, Parameters of its latest call)    inside(Module)    decided(Site, Module)
%     triggered(Site, Solutions)    awaited(Site, Solution)

noted(Note) :-
    program(Program),
    noted(Program, Note).

note(Note) :-
    program(Program),
    assertz(noted(Program, Note)).

forget(Note) :-
    program(Program),
    retractall(noted(Program, Note)).

program(Program) :-
    fields(agent, [life=life(_, _, Program)]).

%!  add_check(+Program, +Call, +Site, ?Base, +Check) is det.

add_check(Program, Call, Site, Base, Check) :-
    assertz(check(Program, Call, Site, Base, Check)).

%!  run_steps(+Steps:list) is det.

run_steps([]).
run_steps([step(Act, Base, Until)|Steps]) :-
    set_until(Base-Until),
    reset(Act, until, _),
    set_until(none),
    run_steps(Steps).

set_until(Until) :-
    mind(Mind),
    set_field(mind, Mind, until, Until).

%!  done(?Action) is semidet.
%!  performed(+Action, +Context) is det.

done(Action) :-
    mind(Mind),
    fields(mind, Mind, [done=action(Action)]).

performed(Action, context(_, Base, _)) :-
    mind(Mind),
    set_field(mind, Mind, done, action(Action)),
    look(Base).

%!  observe(+Event, +Call, +Base) is det.
%
%   Call is Module-Parameters, which has been `entered` or `left`.

observe(entered, Module-Parameters, Base) :-
    arm(Module, Parameters),
    note(inside(Module)),
    forall(( open_check(Module, Site, Base, pre(Holds)), \+ Holds ),
           decide(Site, Module, failed, entry)),
    look(Base).
observe(left, Module-Parameters, Base) :-
    arm(Module, Parameters),
    program(Program),
    ignore(retract(noted(Program, inside(Module)))),
    forall(( open_check(Module, Site, Base, post(Holds)), \+ Holds ),
           decide(Site, Module, failed, exit)),
    look(Base).

arm(Module, Parameters) :-
    forget(armed(Module, _)),
    note(armed(Module, Parameters)).

open_check(Module, Site, Base, Check) :-
    program(Program),
    check(Program, Module-Parameters, Site, Base, Check),
    (   noted(armed(Module, Given))
    ->  Parameters = Given
    ;   true
    ),
    \+ noted(decided(Site, Module)).

look(Base) :-
    stay_awake,
    forall(( noted(armed(Module, _)), open_check(Module, Site, Base, Check) ),
           ignore(judge(Check, Site, Module))),
    (   \+ \+ ( mind(Mind),
                fields(mind, Mind, [until=Base-Until]),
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
    (   noted(triggered(Site, Before)),
        Before =@= Solutions
    ->  true
    ;   forget(triggered(Site, _)),
        note(triggered(Site, Solutions)),
        forall(( member(New, Solutions), \+ noted(awaited(Site, New)) ), note(awaited(Site, New)))
    ),
    forall(( noted(awaited(Site, Values)), \+ \+ Holds ), forget(awaited(Site, Values))).

decide(Site, Module, Verdict, Reason) :-
    note(decided(Site, Module)),
    brief_text(Reason, Text),
    fields(agent, [key=Key]),
    emit([verdict, Key, Site, Verdict, Text]).

%!  conclude(+Why) is det.
%
%   Decides the checks that are still open when the agent ends.

conclude(Why) :-
    program(Program),
    (   feature(Program, tested)
    ->  set_until(none),
        forall(( check(Program, Module-_, Site, _, Check), \+ noted(decided(Site, Module)) ),
               ( once(last_word(Check, Site, Module, Why, Verdict, Reason)),
                 decide(Site, Module, Verdict, Reason)
               )),
        fields(agent, [key=Key]),
        emit([concluded, Key, Why])
    ;   true
    ).

last_word(_, _, _, Why, interrupted, Why) :-
    memberchk(Why, [error, deleted]).
last_word(_, _, Module, _, interrupted, unentered) :-
    \+ noted(armed(Module, _)).
last_word(post(_), _, Module, _, skipped, unleft) :-
    noted(inside(Module)).
last_word(eventually(_), _, _, _, failed, never).
last_word(leadsto(_, _, _), Site, _, _, failed, Solution) :-
    noted(awaited(Site, Solution)).
last_word(_, _, _, _, passed, end).
