:- module(sc2eis_host,
          [ assert_all/2,               % +Module, +Text
            load/3,                     % +Program, +File, -Records
            load_goal/6,                % +Program, +Hooks, +Files, +Knowledge, +Test, -Records
            farewell/1,                 % -Records
            work/1,                     % -Inferences
            features/2,                 % +Program, -Records
            inquire/3,                  % +Key, +Question, -Records
            frame/10                    % +Loop, +Tracing, +Roles, +Ended, +Changes, ...
          ]).
:- set_prolog_flag(optimise, true).     % for the arithmetic of the files that this one loads
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('runtime/agent').
:- use_module('builtins/beliefs', []).
:- use_module('builtins/calls', []).
:- use_module('builtins/clock', []).
:- use_module('builtins/helpers', []).
:- use_module('debugger/inquiries', [answer/3]).
:- use_module('runtime/limits', [limit/2]).
:- use_module('compiler/loader').
:- use_module('builtins/mail', []).
:- use_module('debugger/minds', [emit_rule_work/0]).
:- use_module('runtime/perception', [update_globals/2]).
:- use_module('compiler/programs', [feature/2, language/2]).
:- use_module('runtime/reports').
:- use_module('runtime/turns', [new_round/2, forget_entity/1]).
:- use_module('compiler/vocabulary', [declared/4]).
:- use_module('runtime/watchdog', []).

/** <module> What the Python host calls: once to set up, then once a frame
*/

:- dynamic agent/3.                     % Key, Rank, Engine

% The agent language is what these modules export.
:- forall(( member(Module, [sc2eis_beliefs, sc2eis_mail, sc2eis_clock, sc2eis_helpers]),
            module_property(Module, exports(Indicators)),
            member(Indicator, Indicators)
          ),
          assertz(language(Indicator, Module))).

%!  assert_all(+Module, +Text) is det.
%
%   Text is that of a list of facts.

assert_all(Module, Text) :-
    term_to_atom(Facts, Text),
    forall(member(Fact, Facts), assertz(Module:Fact)).

%!  load(+Program, +File, -Records:string) is det.

load(Program, File, Records) :-
    declare_facts,
    load_program(Program, File),
    emitted_text(Records).

%!  load_goal(+Program, +Hooks, +Files, +KnowledgeFiles, +Test, -Records:string) is det.

load_goal(Program, Hooks, Files, KnowledgeFiles, Test, Records) :-
    declare_facts,
    sc2eis_goal_compiler:load_agent(Program, Hooks, Files, KnowledgeFiles, Test),
    emitted_text(Records).

declare_facts :-
    forall(( declared(Kind, Term, _, _), memberchk(Kind, [global, knowledge]) ),
           ( functor(Term, Name, Arity),
             dynamic(sc2eis_facts:Name/Arity)
           )).

%!  farewell(-Records:string) is det.
%
%   Tells each agent that the game is over.

farewell(Records) :-
    forall(agent(_, _, Engine), engine_post(Engine, end(stopped), _)),
    emitted_text(Records).

%!  work(-Inferences:integer) is det.
%
%   Those of all agents so far, the ended ones included.

work(Inferences) :-
    aggregate_all(sum(Work), ( agent(_, _, Engine), engine_post(Engine, work, Work) ), Living),
    flag(sc2eis_ended_work, Ended, Ended),
    Inferences is Living + Ended.

%!  features(+Program, -Records:string) is det.

features(Program, Records) :-
    forall(( feature(Program, Feature), Feature =.. Fields ), emit(Fields)),
    emitted_text(Records).

%!  inquire(+Key, +Question, -Records:string) is det.

inquire(Key, Question, Records) :-
    agent(Key, _, Engine),
    engine_post(Engine, mind, Mind),
    setup_call_cleanup(( new_engine(Answer, answer(Mind, Question, Answer), Copy),
                         assertz(agent(0, none, Copy))  % for the watchdog
                       ),
                       engine_next(Copy, Found),
                       ( retractall(agent(0, _, _)),
                         engine_destroy(Copy)
                       )),
    emitted_text(_),                    % what the copy printed or sent
    maplist(emit, Found),
    emitted_text(Records).

%!  frame(+Loop, +Tracing, +Roles, +Ended, +Changes, +Stock, +Readiness, +Messages, +Posts,
%!        -Records) is det.
%
%   Gives each agent its turn: managers first, then by id. Roles pairs a key with a new or changed
%   role, and Ended lists the keys that are gone. A key is an entity's id, plus a multiple of 2^32 for
%   its further agents. Changes is the frame's Prolog text.

frame(Loop, Tracing, Roles, Ended, Changes, Stock, Readiness, Messages, Posts, Records) :-
    Changes = changes(Deleted, Added, Locals),
    maplist(end_agent, Ended),
    maplist(start_agent, Roles),
    (   Roles-Ended == []-[],
        nb_current(sc2eis_turns, Turns)
    ->  true
    ;   findall((Rank-Key)-turn(Key, Id, Engine),
                ( agent(Key, Rank, Engine),
                  entity(Key, Id)
                ),
                Keyed),
        keysort(Keyed, Sorted),
        pairs_values(Sorted, Turns),
        nb_setval(sc2eis_turns, Turns)
    ),
    update_globals(Deleted, Added),
    new_round(Stock, Readiness),
    sc2eis_mail:deliver(Messages, Posts),
    dict_pairs(RoleOf, roles, Roles),
    dict_pairs(LocalsOf, locals, Locals),
    names(Deleted, [], Names0),
    names(Added, Names0, Names),
    (   Posts == []
    ->  Changed = Names
    ;   Changed = [posted|Names]
    ),
    give_turns(Turns, round(Loop, Changed, Tracing), RoleOf, LocalsOf, Acts),
    emit_acts(Acts),
    emit_rule_work,
    emitted_text(Records).

names([], Names, Names).
names([Fact|Facts], Names0, Names) :-
    functor(Fact, Name, _),
    (   Names0 = [Name|_]               % the facts of one percept come together
    ->  names(Facts, Names0, Names)
    ;   names(Facts, [Name|Names0], Names)
    ).

new_engine(Template, Goal, Engine) :-
    limit(stack, Megabytes),
    Bytes is Megabytes << 20,
    engine_create(Template, Goal, Engine, [stack_limit(Bytes)]).

start_agent(Key-role(_, Life, Kinds, _, _, _)) :-
    entity(Key, Id),
    forall(( Life = life(_, _, Program), feature(Program, goal) ), sc2eis_goal_messages:enrol(Life, Id)),
    (   agent(Key, _, _)
    ->  true
    ;   new_engine(_, live, Engine),
        (   memberchk(manager, Kinds)
        ->  Rank = 0
        ;   Rank = 1
        ),
        forall(( agent(Id, _, First), engine_post(First, locals, Locals) ),
               engine_post(Engine, locals(Locals), _)),
        assertz(agent(Key, Rank, Engine))
    ).

entity(Key, Id) :-
    Id is Key /\ 0xffffffff.

end_agent(Key) :-
    forall(agent(Key, _, Engine), engine_post(Engine, end(deleted), _)),
    forall(retract(agent(Key, _, Engine)),
           ( engine_post(Engine, work, Work),
             flag(sc2eis_ended_work, Ended, Ended + Work),
             engine_destroy(Engine)
           )),
    forget_entity(Key).

give_turns([], _, _, _, []).
give_turns([turn(Key, Id, Engine)|Turns], Round, RoleOf, LocalsOf, All) :-
    (   get_dict(Key, RoleOf, Role)
    ->  true
    ;   Role = same
    ),
    (   get_dict(Id, LocalsOf, Locals)
    ->  true
    ;   Locals = []
    ),
    engine_post(Engine, turn(Round, Role, Locals), Acts),
    append(Acts, Others, All),
    give_turns(Turns, Round, RoleOf, LocalsOf, Others).

% Neighbouring packed acts become one record.
emit_acts([]).
emit_acts([record(Fields)|Acts]) :-
    emit(Fields),
    emit_acts(Acts).
emit_acts([packed(First)|Acts]) :-
    packed_run([packed(First)|Acts], Numbers, Others),
    atomics_to_string(Numbers, Text),
    emit([packed, Text]),
    emit_acts(Others).

packed_run([packed(Own)|Acts], Numbers, Others) :-
    !,
    spaced(Own, Numbers, More),
    packed_run(Acts, More, Others).
packed_run(Others, [], Others).

spaced([], Tail, Tail).
spaced([N|Ns], [N, ' '|Spaced], Tail) :-
    spaced(Ns, Spaced, Tail).
