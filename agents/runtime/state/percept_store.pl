:- module(sc2eis_percept_store,
          [ store_changes/2,            % +Changes, -Locals
            refresh_percepts/1,         % +Changes
            adjust/4,                   % +Name, +Key, +Position, +Change
            local_slot/2,               % ?Name, ?Slot
            table_variable/2,           % +Name, -Variable
            global_facts/2,             % +Name, -Facts
            no_percepts/1,              % -Percepts
            expect_locals/1             % +Agent
          ]).
:- use_module(library(apply), [maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, member/2, nth1/3, same_length/2]).
:- use_module('../../compiler/programs', [feature/2, seal/1]).
:- use_module('../../compiler/vocabulary').
:- use_module('../sleeping').
:- use_module(agent).

/** <module> Where percepts are kept

Knowledge and plain global percepts are facts of the module sc2eis_facts. Those that change in every
frame are terms, which leave no clauses to collect: a keyed percept is table(Rows, RowsByKey), and a
local one is a list in its agent's record. An argument that no program reads is `unsent`.
*/

:- dynamic
    row_builder/3,                      % Name, Positions, Predicate
    adjustment/4.                       % Name, Key, Position, Change
:- volatile row_builder/3.              % a checkpoint has no code

%!  local_slot(?Name, ?Slot) is nondet.
%
%   The facts of a local percept are that argument of an agent's `percepts`.

term_expansion(local_slots, Clauses) :-
    findall(Name, ( percept(Scope, Term, _), Scope \== global, functor(Term, Name, _) ), Names),
    findall(local_slot(Name, Slot), nth1(Slot, Names, Name), Clauses).

local_slots.

%!  table_variable(+Name, -Variable) is det.
%
%   The global variable that holds a keyed percept.

table_variable(Name, Variable) :-
    atom_concat(sc2eis_table_, Name, Variable).

:- forall(( declared(Kind, Term, _, _), memberchk(Kind, [global, knowledge]) ),
          (   functor(Term, Name, Arity),
              (   keyed(Name)
              ->  table_variable(Name, Variable),
                  nb_setval(Variable, table(rows(), rows{}))
              ;   dynamic(sc2eis_facts:Name/Arity)
              )
          )).

%!  global_facts(+Name, -Facts:list) is det.

global_facts(Name, Facts) :-
    (   keyed(Name)
    ->  table_variable(Name, Variable),
        nb_getval(Variable, table(Rows, _)),
        compound_name_arguments(Rows, rows, Facts)
    ;   findall(Fact, ( percept(global, Fact, _), functor(Fact, Name, _), sc2eis_facts:Fact ), Facts)
    ).

%!  no_percepts(-Percepts) is det.

no_percepts(Percepts) :-
    findall(unsent, local_slot(_, _), Slots),
    Percepts =.. [percepts|Slots].

%!  expect_locals(+Agent) is det.
%
%   Gives Agent an empty list for each local percept that it has yet to be sent. One that its program
%   ignores gets none, so that asking for it after all is an error and not a wrong answer.

expect_locals(Agent) :-
    fields(agent, Agent, [program=Program, percepts=Percepts]),
    forall(( local_slot(Name, Slot),
             arg(Slot, Percepts, unsent),
             \+ feature(Program, ignores(Name))
           ),
           nb_setarg(Slot, Percepts, [])).

%!  store_changes(+Changes:list, -Locals:list) is det.
%
%   Takes in a frame's columns. Locals has local(Name, Entities, Rows, Emptied) for each local
%   percept among them.

store_changes(Changes, Locals) :-
    (   adjustment(_, _, _, _)
    ->  shift_rows(-1),
        retractall(adjustment(_, _, _, _))
    ;   true
    ),
    store_each(Changes, Locals, 0, News),
    note_news(News).

store_each([], [], News, News).
store_each([Change|Changes], Locals, News0, News) :-
    arg(1, Change, Name),
    topic(Name, Bit),
    (   Change = local(_, _, Entities, _, Emptied)
    ->  store_local(Change, Bit, Rows),
        Locals = [local(Name, Entities, Rows, Emptied)|Others],
        News1 = News0
    ;   store_global(Change),
        Locals = Others,
        News1 is News0 \/ Bit
    ),
    store_each(Changes, Others, News1, News).

%!  refresh_percepts(+Changes:list) is det.
%
%   Takes in more arguments of the facts that are there already, which is news to nobody.

refresh_percepts(Changes) :-
    shift_rows(-1),
    maplist(refresh, Changes),
    shift_rows(1).

refresh(Change) :-
    (   functor(Change, local, _)
    ->  store_local(Change, 0, _)
    ;   store_global(Change)
    ).

store_global(global(_, Deleted, Added)) :-
    forall(member(Fact, Deleted), retractall(sc2eis_facts:Fact)),
    forall(member(Fact, Added), assertz(sc2eis_facts:Fact)).
store_global(keyed(Name, Positions, Columns)) :-
    Columns = [Keys|_],
    rows(Name, Positions, Keys, Columns, Pairs, List),
    compound_name_arguments(Rows, rows, List),
    dict_pairs(ByKey, rows, Pairs),
    table_variable(Name, Variable),
    nb_linkval(Variable, table(Rows, ByKey)).

store_local(local(Name, Positions, Entities, Columns, Emptied), Bit, Rows) :-
    rows(Name, Positions, Entities, Columns, Pairs, Rows),
    local_slot(Name, Slot),
    share_out(Pairs, Slot, Bit),
    maplist(empty(Slot, Bit), Emptied).

share_out([], _, _).
share_out([Id-Row|Pairs], Slot, Bit) :-
    (   Pairs = [Id-_|_]
    ->  rows_of(Id, Pairs, Rows, Others)
    ;   Rows = [],
        Others = Pairs
    ),
    entity_agents(Id, Agents),
    tell(Agents, Slot, Bit, [Row|Rows]),
    share_out(Others, Slot, Bit).

rows_of(Id, Pairs, Rows, Others) :-
    (   Pairs = [Id-Row|More]
    ->  Rows = [Row|Later],
        rows_of(Id, More, Later, Others)
    ;   Rows = [],
        Others = Pairs
    ).

empty(Slot, Bit, Id) :-
    entity_agents(Id, Agents),
    tell(Agents, Slot, Bit, []).

% All facts are sent again when tracing starts, which must not pass for a change.
tell([], _, _, _).
tell([Agent|Agents], Slot, Bit, Facts) :-
    fields(agent, Agent, [percepts=Percepts, news=Before]),
    arg(Slot, Percepts, Old),
    (   Old == Facts
    ->  true
    ;   nb_linkarg(Slot, Percepts, Facts),
        (   topic(status, Bit),
            \+ same_conditions(Old, Facts)
        ->  topic(conditions, Conditions),
            News is Before \/ Bit \/ Conditions
        ;   News is Before \/ Bit
        ),
        set_field(agent, Agent, news, News)
    ),
    tell(Agents, Slot, Bit, Facts).

% They are a topic of their own, since many agents read nothing else of a status that changes with
% every step.
same_conditions([Old], [New]) :-
    fields(status, Old, [conditions=Conditions]),
    fields(status, New, [conditions=Conditions]).

% Pairs has Owner-Row for each of Rows.
rows(Name, Positions, Owners, Columns, Pairs, Rows) :-
    (   row_builder(Name, Positions, Builder)
    ->  true
    ;   define_row_builder(Name, Positions, Builder)
    ),
    Goal =.. [Builder, Owners, Pairs, Rows|Columns],
    call(Goal).

% A loop for just these columns is several times as quick as a general one.
define_row_builder(Name, Positions, Builder) :-
    atomic_list_concat([rows, Name|Positions], '_', Builder),
    message_fields(Name, Fields),
    same_length(Fields, Arguments),
    Row =.. [Name|Arguments],
    maplist(column(Row), Positions, Columns, Rests),
    term_variables(Columns-Row, Variables),
    term_variables(Columns, Sent),
    append(Sent, Unsent, Variables),
    maplist(=(unsent), Unsent),
    same_length(Columns, Ends),
    Last =.. [Builder, [], [], []|Ends],
    Head =.. [Builder, [Owner|Owners], [Owner-Made|Pairs], [Made|Rows]|Columns],
    Next =.. [Builder, Owners, Pairs, Rows|Rests],
    assertz(Last),
    assertz((Head :- Made = Row, Next)),
    seal(Next),
    assertz(row_builder(Name, Positions, Builder)).

column(Row, Position, [Value|Rest], Rest) :-
    arg(Position, Row, Value).

%!  adjust(+Name, +Key, +Position, +Change) is det.
%
%   Adds Change to an argument of a keyed percept's fact, for the rest of the round.

adjust(Name, Key, Position, Change) :-
    assertz(adjustment(Name, Key, Position, Change)),
    shift_row(Name, Key, Position, Change),
    topic(Name, Bit),
    note_adjustment(Bit).

shift_rows(Sign) :-
    forall(adjustment(Name, Key, Position, Change), shift_row(Name, Key, Position, Sign * Change)).

shift_row(Name, Key, Position, Change) :-
    table_variable(Name, Variable),
    nb_getval(Variable, table(_, ByKey)),
    (   get_dict(Key, ByKey, Row),
        arg(Position, Row, Before),
        integer(Before)
    ->  After is Before + Change,
        nb_setarg(Position, Row, After)
    ;   true
    ).
