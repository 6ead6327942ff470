:- module(sc2eis_agent,
          [ live/0
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../builtins/beliefs', []).
:- use_module('../builtins/random_numbers').
:- use_module('../builtins/clock', []).
:- use_module(cycle).
:- use_module(deciding, [note_failures/0]).
:- use_module(guard).
:- use_module('../debugger/inquiries', [copy_of_mind/1]).
:- use_module('../builtins/mail', []).
:- use_module('../debugger/minds').
:- use_module(perception).
:- use_module('../compiler/programs').
:- use_module(turns, [release/1]).

/** <module> The engine in which an agent runs

The modules of goal/ are loaded only for a GOAL bot, which spares the others that time.

An engine keeps an entity's local percepts, and so outlives an agent that gives way to another.

An agent is *restless* after a cycle that changed anything, or read anything that can change without
notice, such as the time. Otherwise its next cycle would be the same, so it sleeps until it has news.
*/

%!  live
%
%   Answers each turn(Round, Role, Locals) that is posted to the engine with the agent's acts.
%   Round is round(Loop, Changed, Tracing), where Changed names what is new for all agents. Role is
%   role(Key, Life, Kinds, Subscriptions, Suspended, Traced) at first and whenever it has changed,
%   and otherwise `same`. Life is life(Number, Name, Program), or `none` while there is no agent.

live :-
    nb_setval(sc2eis_program, none),
    nb_setval(sc2eis_lived, none),
    nb_setval(sc2eis_state, vacant),
    nb_setval(sc2eis_failed, []),
    nb_setval(sc2eis_changed, false),
    repeat,
    engine_fetch(Request),
    serve(Request, Answer),
    engine_yield(Answer),
    fail.

serve(turn(round(Loop, Changed, Tracing), Role, Locals), Acts) :-
    nb_setval(sc2eis_loop, Loop),
    (   Tracing == off
    ->  true
    ;   open_trace(Tracing, Locals)
    ),
    update_locals(Locals),
    take_role(Role),
    nb_getval(sc2eis_state, State),
    take_turn(State, Loop, news(Locals, Changed), Tracing, Acts),
    (   Tracing == off
    ->  true
    ;   nb_getval(sc2eis_program, Program),
        close_trace(Tracing, Program)
    ).
serve(end(Why), ended) :-
    end_life(Why).
serve(work, Inferences) :-
    statistics(inferences, Inferences).
serve(mind, Mind) :-
    copy_of_mind(Mind).
serve(locals, Locals) :-
    all_locals(Locals).
serve(locals(Locals), known) :-
    update_locals(Locals).

take_role(same).
take_role(role(Key, Life, Kinds, Subscriptions, Suspended, Traced)) :-
    (   nb_getval(sc2eis_lived, Life)
    ->  IsNew = false
    ;   end_life(deleted),
        IsNew = true
    ),
    nb_setval(sc2eis_key, Key),
    nb_setval(sc2eis_kinds, Kinds),
    nb_setval(sc2eis_subscriptions, Subscriptions),
    nb_setval(sc2eis_restless, true),
    forall(IsNew == true, start_life(Life)),
    nb_getval(sc2eis_state, Before),
    state(Before, IsNew, Life, Suspended, Key-Traced, State),
    nb_setval(sc2eis_state, State),
    forall(Life \== none, sc2eis_mail:readdress).

end_life(Why) :-
    (   nb_getval(sc2eis_state, goal(_, _, _))
    ->  sc2eis_goal_life:end_life(Why)
    ;   true
    ).

start_life(none) :-
    nb_setval(sc2eis_lived, none).
start_life(life(Number, Name, Program)) :-
    nb_setval(sc2eis_lived, life(Number, Name, Program)),
    nb_getval(sc2eis_program, Before),
    nb_setval(sc2eis_program, Program),
    expect_locals(Program),
    sc2eis_beliefs:start_mind(Before, Program),
    sc2eis_mail:start_mailbox,
    sc2eis_clock:start_clock,
    forall(feature(Program, random), seed_once),
    forall(feature(Program, goal), sc2eis_goal_life:begin_life).

state(retired, _, _, _, _, retired) :- !.
state(_, _, none, _, _, vacant) :- !.
state(vacant, false, _, _, _, vacant) :- !.
state(_, _, _, true, Key-_, suspended(Key)) :- !.
state(_, _, life(_, _, Program), _, Key-Traced, State) :-
    (   feature(Program, goal)
    ->  State = goal(Key, Program, Traced)
    ;   State = prolog(Key, Program, Traced)
    ).

take_turn(vacant, _, _, _, []).
take_turn(retired, _, _, _, []).
take_turn(suspended(Me), _, _, _, []) :-
    release(Me),
    sc2eis_mail:open_mailbox,
    catch(sc2eis_mail:hold_mail, error(resource_error(_), _), true).
take_turn(goal(Key, Program, _), _, News, Tracing, Acts) :-
    (   wakes(Program, News, Tracing)
    ->  sc2eis_goal_life:take_goal_turn(Key, Program, News, Tracing, Acts)
    ;   Acts = []
    ).
take_turn(prolog(Me, Program, Traced), Loop, News, Tracing, Acts) :-
    sc2eis_clock:tick(Loop),
    (   wakes(Program, News, Tracing)
    ->  release(Me),
        note_failures,
        guarded(Me, cycle(Me, Program, watch(Traced, Tracing), Chosen), Outcome),
        sc2eis_mail:close_mailbox,
        (   Outcome == done
        ->  Acts = Chosen
        ;   Acts = []
        )
    ;   Acts = []
    ),
    !.

wakes(Program, News, Tracing) :-
    sc2eis_mail:open_mailbox,
    (   (   nb_getval(sc2eis_restless, true)
        ;   nb_getval(sc2eis_changed, true)
        ;   has_news(News)
        ;   feature(Program, random)
        )
    ->  nb_setval(sc2eis_restless, false),
        nb_setval(sc2eis_changed, false)
    ;   Tracing \== off,
        note_sleep,
        fail
    ).

has_news(news([_|_], _)).
has_news(news(_, Changed)) :-
    nb_getval(sc2eis_subscriptions, Names),
    member(Name, Changed),
    memberchk(Name, [posted|Names]).
has_news(_) :-
    sc2eis_mail:has_mail.
