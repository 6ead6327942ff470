:- module(sc2eis_goal_testing,
          [ add_check/5,                % +Program, +Call, +Site, ?Base, +Check
            run_steps/1,                % +Steps
            done/2,                     % +Among, ?Action
            performed/3,                % +Kind, +Action, +Context
            observe/3,                  % +Event, +Call, +Base
            note_cycle/0,
            conclude/1                  % +Why
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../../compiler/programs', [feature/2]).
:- use_module('../../runtime/reports').
:- use_module('../../runtime/sleeping', [stay_awake/0]).
:- use_module(mental, [keep_focus/1]).
:- use_module(mind).

/** <module> The checks of a .test2g, inside each agent under test

A check is armed when its module is first entered. From then on it is looked at whenever a module
is entered or left, after each action, and at the end. Each check ends in one record, with the
verdict `passed`, `failed`, `interrupted`, `skipped` or `unentered`.
*/

:- dynamic
    check/5,                            % Program, Module-Parameters, Site, Base, Check
    noted/2.                            % Number of the life, Note

% The notes:
%
%     watching(module(Module) or until(Base, Goal)), in the order in which they are looked at
%     called(Module, Parameters)    inside(Module)    decided(Site, Module)    unmet(Site, Module)
%     triggered(Site-Module, Solutions)    awaited(Site-Module, Solution)    done(Among, Action)
%     base(Base of the last look)    cycled    ending

noted(Note) :-
    fields(agent, [life=life(Life, _, _)]),
    noted(Life, Note).

note(Note) :-
    fields(agent, [life=life(Life, _, _)]),
    assertz(noted(Life, Note)).

forget(Note) :-
    fields(agent, [life=life(Life, _, _)]),
    retractall(noted(Life, Note)).

replace(Old, New) :-
    forget(Old),
    note(New).

program(Program) :-
    fields(agent, [life=life(_, _, Program)]).

%!  add_check(+Program, +Call, +Site, ?Base, +Check) is det.

add_check(Program, Call, Site, Base, Check) :-
    assertz(check(Program, Call, Site, Base, Check)).

%!  run_steps(+Steps:list) is det.

run_steps([]).
run_steps([step(Act, Base, Until)|Steps]) :-
    note(watching(until(Base, Until))),
    reset(Act, until, _),
    forget(watching(until(_, _))),
    (   Steps == []
    ->  true                            % the last look is within the focus that was cut short
    ;   keep_focus(top),
        replace(base(_), base(top))
    ),
    run_steps(Steps).

%!  done(+Among, ?Action) is semidet.
%
%   Action is the latest of `all`, or of those that are not `mental` and call no module.

done(Among, Action) :-
    noted(done(Among, Action)).

%!  performed(+Kind, +Action, +Context) is det.
%
%   Kind is `mental`, `built_in` or `specified`. GOAL looks twice after the last of these.

performed(Kind, Action, context(_, Base, _)) :-
    forall(( Among = all ; Kind \== mental, Among = outward ),
           replace(done(Among, _), done(Among, Action))),
    look(Base),
    (   Kind == specified
    ->  look(Base)
    ;   true
    ).

%!  note_cycle is det.
%
%   What was done is forgotten as each cycle begins, from the third on.

note_cycle :-
    (   noted(cycled)
    ->  forget(done(_, _))
    ;   note(cycled)
    ).

%!  observe(+Event, +Call, +Base) is det.
%
%   Call is Module-Parameters, which has been `entered` or `left`. Base is its caller's.

observe(entered, Module-Parameters, Base) :-
    replace(called(Module, _), called(Module, Parameters)),
    note(inside(Module)),
    (   noted(watching(module(Module)))
    ->  look(Base)
    ;   forall(( open_check(Module, Site, Base, pre(Holds)), \+ Holds ),
               decide(Site, Module, failed, entry)),
        note(watching(module(Module))),
        look(Base, module(Module))
    ).
observe(left, Module-Parameters, Base) :-
    replace(called(Module, _), called(Module, Parameters)),
    fields(agent, [life=life(Life, _, _)]),
    ignore(retract(noted(Life, inside(Module)))),
    forget(unmet(_, Module)),           % only the last exit counts
    forall(( open_check(Module, Site, Base, post(Holds)), \+ Holds ), note(unmet(Site, Module))),
    look(Base).

open_check(Module, Site, Base, Check) :-
    program(Program),
    check(Program, Module-Parameters, Site, Base, Check),
    noted(called(Module, Parameters)),
    \+ noted(decided(Site, Module)).

look(Base) :-
    look(Base, none).

% An `until` that holds hides this state from the checks that were armed during its step.
look(Base, Spared) :-
    stay_awake,
    replace(base(_), base(Base)),
    (   \+ \+ ( noted(watching(Watched)),
                Watched \== Spared,
                ends_step(Watched, Base)
              )
    ->  shift(until)
    ;   true
    ).

ends_step(until(Base, Holds), Base) :-
    call(Holds).
ends_step(module(Module), Base) :-
    forall(open_check(Module, Site, Base, Check), ignore(judge(Check, Site, Module))),
    fail.

judge(always(Holds), Site, Module) :-
    \+ Holds,
    decide(Site, Module, failed, false).
judge(never(Holds), Site, Module) :-
    \+ \+ Holds,
    decide(Site, Module, failed, true).
judge(eventually(Holds), Site, Module) :-
    \+ \+ Holds,
    decide(Site, Module, passed, true).
judge(leadsto(Values, Trigger, Holds), Site, Module) :-
    Key = Site-Module,
    findall(Values, ( noted(awaited(Key, Values)), \+ \+ Holds ), Met),
    findall(Values, Trigger, Found),
    sort(Found, Solutions),
    (   (   noted(triggered(Key, Before)),
            Before =@= Solutions
        ;   noted(ending)
        )
    ->  true
    ;   replace(triggered(Key, _), triggered(Key, Solutions)),
        forall(( member(New, Solutions), \+ noted(awaited(Key, New)) ), note(awaited(Key, New)))
    ),
    forall(member(Solution, Met), forget(awaited(Key, Solution))).

decide(Site, Module, Verdict, Reason) :-
    note(decided(Site, Module)),
    brief_text(Reason, Text),
    fields(agent, [key=Key]),
    emit([verdict, Key, Site, Module, Verdict, Text]).

%!  conclude(+Why) is det.
%
%   Decides the checks that are still open when the agent ends.

conclude(Why) :-
    program(Program),
    (   feature(Program, tested)
    ->  forget(watching(until(_, _))),
        note(ending),
        catch(( last_look(Why), Cause = Why ), Error, Cause = error),
        forall(( check(Program, Module-_, Site, _, Check), \+ noted(decided(Site, Module)) ),
               ( once(last_word(Check, Site, Module, Cause, Verdict, Reason)),
                 decide(Site, Module, Verdict, Reason)
               )),
        fields(agent, [key=Key, life=life(Life, _, _)]),
        emit([concluded, Key, Life, Program, Cause]),
        forall(nonvar(Error), throw(Error))
    ;   true
    ).

last_look(Why) :-
    forall(( \+ is_interruption(Why), noted(base(Base)) ), look(Base)).

is_interruption(error).
is_interruption(uninitialised).
is_interruption(deleted).

last_word(_, _, _, Why, interrupted, Why) :-
    is_interruption(Why).
last_word(_, _, Module, _, unentered, unentered) :-
    \+ noted(called(Module, _)).
last_word(post(_), Site, Module, _, failed, exit) :-
    noted(unmet(Site, Module)).
last_word(post(_), _, Module, _, skipped, unleft) :-
    noted(inside(Module)).
last_word(eventually(_), _, _, _, failed, never).
last_word(leadsto(_, _, _), Site, Module, _, failed, Solution) :-
    noted(awaited(Site-Module, Solution)).
last_word(_, _, _, _, passed, end).
