:- module(sc2eis_host,
          [ serve/2,                    % +Request, -Answer
            assert_all/2,               % +Module, +Facts
            welcome/3,                  % +Seed, +Knowledge, +Capabilities
            revise/1,                   % +Capabilities
            frame/9,                    % +Loop, +Tracing, +Roles, +Ended, +Columns, +Stock, ...
            farewell/0,
            inquire/3,                  % +Key, +Columns, +Question
            stop/0
          ]).
:- set_prolog_flag(optimise, true).     % for the arithmetic of the files that this one loads
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module('builtins/beliefs', []).
:- use_module('builtins/blackboard', []).
:- use_module('builtins/clock', []).
:- use_module('builtins/helpers', []).
:- use_module('builtins/messages', []).
:- use_module('compiler/loader', []).
:- use_module('compiler/programs', [language/2, seal/1, seal_programs/0]).
:- use_module('compiler/vocabulary', [declared/4, word/2]).
:- use_module('debugger/build_order', []).
:- use_module('debugger/inquiries', [answer/3]).
:- use_module('debugger/minds', [close_trace/2, open_trace/4]).
:- use_module('runtime/cycle', []).
:- use_module('runtime/dialects', [begin_game/0]).
:- use_module('runtime/limits', [limit/2, with_stack_allowance/1]).
:- use_module('runtime/population').
:- use_module('runtime/reports').
:- use_module('runtime/scheduler').
:- use_module('runtime/sleeping').
:- use_module('runtime/state/agent').
:- use_module('runtime/state/belief_store', [simple_fact/1]).
:- use_module('runtime/state/mailbox', [deliver/2]).
:- use_module('runtime/state/percept_store', [refresh_percepts/1, store_changes/2]).
:- use_module('runtime/state/random_stream', [seed_match/1]).
:- use_module('runtime/state/round').
:- use_module('runtime/turns', [learn_capability/1, restock/2]).
:- use_module('runtime/watchdog').

/** <module> What the Python host calls: once to set up, then once a frame

Nothing here backtracks, because records hold on to the frame's terms without copying them.
*/

% The agent language is what these modules export.
:- forall(( member(Name, [beliefs, messages, blackboard, clock, helpers]),
            atom_concat(sc2eis_, Name, Module),
            module_property(Module, exports(Indicators)),
            member(Indicator, Indicators)
          ),
          assertz(language(Indicator, Module))).

%!  serve(+Request:string, -Answer:string) is semidet.
%
%   Runs the goal that Request spells. Answer has the records that it has emitted.

serve(Request, Answer) :-
    term_to_atom(Goal, Request),
    catch(Goal, Error, ( print_message(error, Error), fail )),
    !,
    rest_watchdog,
    emitted_text(Answer).

%!  assert_all(+Module, +Facts:list) is det.

assert_all(Module, Facts) :-
    forall(member(Fact, Facts), assertz(Module:Fact)).

%!  welcome(+Seed, +Knowledge:list, +Capabilities:list) is det.
%!  stop is det.
%
%   These begin and end a game.

welcome(Seed, Knowledge, Capabilities) :-
    seed_match(Seed),
    assert_all(sc2eis_facts, Knowledge),
    maplist(learn_capability, Capabilities),
    forall(begin_game, true),
    seal_programs,
    maplist(seal, [limit(_, _), word(_, _), simple_fact(_)]),
    forall(declared(knowledge, Fact, _, _), seal(sc2eis_facts:Fact)),
    set_prolog_gc_thread(false),        % waking it in each frame costs more than its work
    start_watchdog.

stop :-
    stop_watchdog.

%!  revise(+Capabilities:list) is det.

revise(Capabilities) :-
    maplist(learn_capability, Capabilities),
    all_agents(Agents),
    maplist(reconsider, Agents).

reconsider(Agent) :-
    set_field(agent, Agent, cleared, none),
    stay_awake(Agent).

%!  frame(+Loop, +Tracing, +Roles, +Ended, +Columns, +Stock, +Readiness, +Messages, +Posts) is det.
%
%   Gives each agent its turn. Roles are those that are new or have changed, and Ended lists the keys
%   that are gone. The last record has the inferences that the agents took.

frame(Loop, Tracing, Roles, Ended, Columns, Stock, Readiness, Messages, Posts) :-
    maplist(dismiss, Ended),
    admit(Roles, Ended),
    open_round(Loop, Tracing),
    store_changes(Columns, Locals),
    restock(Stock, Readiness),
    deliver(Messages, Posts),
    maplist(take_role, Roles),
    all_agents(Agents),
    open_trace(Tracing, Columns, Locals, Agents),
    current(round, Round),
    statistics(inferences, Before),
    with_stack_allowance(give_turns(Agents, Round, Acts)),
    statistics(inferences, After),
    atomics_to_string([packed, '\x1f\'|Acts], Text),
    emit([Text]),
    close_trace(Tracing, Agents),
    Inferences is After - Before,
    emit([inferences, Inferences]).

%!  farewell is det.
%
%   Tells each agent that the game is over.

farewell :-
    all_agents(Agents),
    maplist(finish_life(stopped), Agents).

%!  inquire(+Key, +Columns, +Question) is det.

inquire(Key, Columns, Question) :-
    refresh_percepts(Columns),
    known_agent(Key, Agent),
    with_stack_allowance(answer(Agent, Question, Records)),
    emitted_text(_),                    % what the question printed or sent
    maplist(emit, Records).
