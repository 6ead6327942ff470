:- module(sc2eis_saving,
          [ note_beginning/0,
            saved_state/1,              % -Bytes
            load_state/1,               % +Bytes
            read_state/2                % +Bytes, -State
          ]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../compiler/programs').
:- use_module('../runtime/population', [all_agents/1]).
:- use_module('../runtime/state/agent').
:- use_module('../runtime/state/belief_store', [prepare_store/3, stored_head/2]).

/** <module> Saves all that the runtime has come to hold in a game, and loads it in another process

That is each global variable and flag, each agent's beliefs, and each dynamic predicate of the
runtime that has changed since the game began, unless it is declared `volatile`. The other process
must have loaded the same programs. Loading does not pass through the sandbox, so the bytes must be
trusted.
*/

sc2eis_records:layout(checkpoint,
    [ variables = [],                   % Name-Value
      flags = [],                       % Name-Value
      predicates = [],                  % Head-Clauses
      stores = [],                      % store(Module, Program, Clauses)
      frames = [],                      % Frame-Locator, for those of continuations
      programs = []                     % program(Program, InitialBeliefs, InitRules)
    ]).

:- dynamic beginning/0.

%!  note_beginning is det.

note_beginning :-
    assertz(beginning).

%!  saved_state(-Bytes:string) is det.
%
%   Bytes is empty if there is a term that cannot be saved.

saved_state(Bytes) :-
    (   catch(findall(Saved, serialized(Saved), [Bytes]), error(_, _), fail)
    ->  true
    ;   Bytes = ""
    ).

% Records are changed in place, so what they share must stay shared: nothing here copies them.
serialized(Bytes) :-
    findall(Name, ( nb_current(Name, _), is_ours(Name) ), Names),
    maplist(variable, Names, Variables),
    findall(Name-Value, ( current_flag(Name), is_ours(Name), get_flag(Name, Value) ), Flags),
    findall(Head-Clauses, ( changed(Head), clauses(Head, Clauses) ), Predicates),
    all_agents(Agents),
    maplist(store, Agents, Stores),
    call_with_inference_limit(foldl(detach_continuations, Agents, Frames, []), 20_000_000, Outcome),
    Outcome \== inference_limit_exceeded,
    findall(Program, program(Program), Programs),
    fields(checkpoint, State,
           [ variables=Variables, flags=Flags, predicates=Predicates, stores=Stores, frames=Frames,
             programs=Programs
           ]),
    fast_term_serialized(State, Bytes),
    !.

is_ours(Name) :-
    atom(Name),
    sub_atom(Name, 0, _, _, sc2eis_).

variable(Name, Name-Value) :-
    nb_getval(Name, Value).

changed(Module:Head) :-
    predicate_property(beginning, last_modified_generation(Beginning)),
    current_module(Module),
    is_ours(Module),
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity),
    predicate_property(Module:Head, dynamic),
    predicate_property(Module:Head, last_modified_generation(Generation)),
    Generation > Beginning,
    \+ predicate_property(Module:Head, imported_from(_)),
    \+ predicate_property(Module:Head, volatile).

clauses(Module:Head, Clauses) :-
    findall((Head :- Body), clause(Module:Head, Body), Clauses).

store(Agent, store(Store, Program, Clauses)) :-
    fields(agent, Agent, [store=Store, program=Program]),
    findall((Head :- Body), ( stored_head(Program, Head), clause(Store:Head, Body) ), Clauses).

program(program(Program, Beliefs, Inits)) :-
    dialect(Program, _),
    findall(Clause, initial_belief(Program, Clause), Beliefs),
    findall(Rule, init_rule(Program, _, Rule), Inits).

% A continuation's frame holds a reference to a clause, which means nothing in another process.
% Backtracking puts it back.
detach_continuations(Agent, Frames, Tail) :-
    fields(agent, Agent, [own=Own]),
    detach(Own, Frames, Tail).

detach(Term, Frames, Tail) :-
    (   compound(Term)
    ->  (   arg(N, Term, Reference),
            blob(Reference, clause)
        ->  nth_clause(Module:Head, Number, Reference),
            functor(Head, Name, Arity),
            setarg(N, Term, none),
            Frames = [Term-at(N, Module:Name/Arity, Number)|More]
        ;   Frames = More
        ),
        compound_name_arguments(Term, _, Arguments),
        foldl(detach, Arguments, More, Tail)
    ;   Frames = Tail
    ).

%!  read_state(+Bytes:string, -State) is det.
%
%   State is a `checkpoint` record.

read_state(Bytes, State) :-
    fast_term_serialized(State, Bytes).

%!  load_state(+Bytes:string) is det.

load_state(Bytes) :-
    read_state(Bytes, State),
    fields(checkpoint, State,
           [variables=Variables, flags=Flags, predicates=Predicates, stores=Stores, frames=Frames]),
    all_agents(Earlier),
    maplist(empty_store, Earlier),
    maplist(attach, Frames),
    maplist(link_variable, Variables),
    forall(member(Name-Value, Flags), set_flag(Name, Value)),
    forall(member((Module:Head)-Clauses, Predicates),
           ( retractall(Module:Head), add_clauses(Module, Clauses) )),
    forall(member(store(Store, Program, Clauses), Stores),
           ( prepare_store(Store, none, Program), add_clauses(Store, Clauses) )),
    all_agents(Agents),
    maplist(forget_watchers, Agents).

empty_store(Agent) :-
    fields(agent, Agent, [store=Store, program=Program]),
    prepare_store(Store, Program, none).

attach(Frame-at(N, Module:Name/Arity, Number)) :-
    functor(Head, Name, Arity),
    nth_clause(Module:Head, Number, Reference),
    nb_setarg(N, Frame, Reference).

link_variable(Name-Value) :-
    nb_linkval(Name, Value).

add_clauses(Module, Clauses) :-
    forall(member(Clause, Clauses), assertz(Module:Clause)).

forget_watchers(Agent) :-
    set_field(agent, Agent, told, none).
