:- module(sc2eis_belief_store,
          [ new_store/1,                % -Store
            free_store/2,               % +Store, +Program
            start_beliefs/2,            % +Agent, +Before
            prepare_store/3,            % +Store, +Before, +Program
            stored_head/2,              % +Program, -Stored
            define_belief/2,            % +Program, +Head
            simple_fact/1,              % @Fact
            stored_belief/2,            % +Fact, -Stored
            read_only/3,                % +Fact, +Program, -Problem
            known_belief/2,             % @Fact, +Program
            late_belief/2,              % +Goal, -Call
            holds_stored/1,             % ?Stored
            believed/1,                 % -Fact
            insert_fact/1,              % +Fact
            delete_fact/1,              % +Fact
            insert_stored/1,            % +Stored
            delete_stored/1,            % +Stored
            replace_stored/2,           % +Pattern, +Stored
            retract_stored/1,           % ?Stored
            assert_stored/3,            % +Operation, +Stored, +Body
            keep_goal/2,                % +Goal, +Test
            adopted/2,                  % ?Goal, ?Test
            drop_goals/3,               % ?Goal, ?Test, :Condition
            drop_achieved_goals/0
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4]).
:- use_module('../../compiler/allowed').
:- use_module('../../compiler/programs').
:- use_module('../../compiler/vocabulary').
:- use_module('../../debugger/cycle_log', [note_added/2, note_touched/2]).
:- use_module('../limits').
:- use_module('../sleeping').
:- use_module(agent).

/** <module> Where an agent's beliefs and goals are kept

Each agent has a module, its *store*, so that its clauses have indexes of their own and a hoarder
slows nobody else. A belief that the program's text mentions is stored as it is. One that first
appears at run time is stored as '$late'(Fact), so that a store can pass to another agent with no
trace of it. A goal is stored as '$goal'(Goal, Test).
*/

:- meta_predicate drop_goals(?, ?, 0).

%!  simple_fact(@Fact) is semidet.
%
%   Fact is a belief that holds only atoms and small integers, and so is ground and small.

:- dynamic spare_store/1, simple_fact/1.

%!  new_store(-Store) is det.
%!  free_store(+Store, +Program) is det.
%
%   Prolog never frees a module, so they are used again.

new_store(Store) :-
    (   retract(spare_store(Store))
    ->  true
    ;   flag(sc2eis_stores, Number, Number + 1),
        atom_concat(store_, Number, Store)
    ).

free_store(Store, Program) :-
    prepare_store(Store, Program, none),
    asserta(spare_store(Store)).

%!  prepare_store(+Store, +Before, +Program) is det.
%
%   Empties a module that has served the program Before, and declares the beliefs of Program in it.

prepare_store(Store, Before, Program) :-
    set_module(Store:base(system)),
    forall(stored_head(Before, Head), retractall(Store:Head)),
    forall(( is_belief(Name, Arity, Program), functor(Head, Name, Arity) ),
           (   current_predicate(system:Name/Arity)
           ->  redefine_system_predicate(Store:Head),
               dynamic(Store:Name/Arity)
           ;   dynamic(Store:Name/Arity)
           )).

%!  stored_head(+Program, -Stored) is nondet.
%
%   The general head of each predicate in the store of an agent that runs Program.

stored_head(_, '$goal'(_, _)).
stored_head(_, '$late'(_)).
stored_head(_, '$late_name'(_, _)).
stored_head(Program, Head) :-
    is_belief(Name, Arity, Program),
    functor(Head, Name, Arity).

%!  start_beliefs(+Agent, +Before) is det.
%
%   Agent forgets what it held under the program Before, and starts on its new one.

start_beliefs(Agent, Before) :-
    fields(agent, Agent, [program=Program, store=Store]),
    prepare_store(Store, Before, Program),
    forall(initial_belief(Program, Clause), assertz(Store:Clause)),
    set_field(agent, Agent, room, 0),
    set_field(agent, Agent, has_goals, false).

%!  define_belief(+Program, +Head) is det.
%
%   In Program, the general term Head then asks the running agent's store.

define_belief(Program, Head) :-
    fields(agent, Record, [store=Store]),
    assertz(Program:(Head :- b_getval(sc2eis_agent, Agent), Agent = Record, Store:Head)),
    Head =.. [_|Arguments],
    foldl(is_simple, Arguments, true, Test),
    add_code((simple_fact(Head) :- Test)).

is_simple(Value, Before, (Before, ( integer(Value) -> abs(Value) < 1 << 48 ; atom(Value) ))).

%!  stored_belief(+Fact, -Stored) is det.
%
%   The running agent keeps Fact as the clause head Stored.
%
%   @error problem(read_only, _) if Fact is a percept, a rule or a built-in.

stored_belief(Fact, Stored) :-
    fields(agent, [program=Program]),
    (   var(Fact)
    ->  throw(error(instantiation_error, _))
    ;   \+ callable(Fact)
    ->  throw(error(type_error(callable, Fact), _))
    ;   known_belief(Fact, Program)
    ->  Stored = Fact
    ;   read_only(Fact, Program, Problem)
    ->  throw(Problem)
    ;   Stored = '$late'(Fact)
    ).

%!  known_belief(@Fact, +Program) is semidet.
%
%   The program's text makes Fact a belief.

known_belief(Fact, Program) :-
    callable(Fact),
    functor(Fact, Name, Arity),
    is_belief(Name, Arity, Program).

%!  read_only(+Fact, +Program, -Problem) is semidet.
%
%   Fact cannot be a belief, because its name means something else.

read_only(Fact, Program, problem(Kind, [Name/Arity])) :-
    functor(Fact, Name, Arity),
    functor(General, Name, Arity),
    (   own(Name, Arity, Program)
    ->  Kind = not_dynamic
    ;   \+ feature(Program, plain),
        declared(Scope, General, _, _),
        Scope \== action
    ->  Kind = read_only
    ;   (   is_fixed(Fact)
        ;   language(Name/Arity, _),
            \+ feature(Program, plain)
        ;   allowed(Name/Arity, _)
        )
    ->  Kind = built_in
    ).

%!  late_belief(+Goal, -Call) is semidet.
%
%   Goal asks for a belief that the running agent first added at run time.

late_belief(Goal, sc2eis_belief_store:holds_stored('$late'(Goal))) :-
    nb_current(sc2eis_agent, _),
    functor(Goal, Name, Arity),
    holds_stored('$late_name'(Name, Arity)),
    !.

%!  holds_stored(?Stored) is nondet.

holds_stored(Stored) :-
    fields(agent, [store=Store]),
    call(Store:Stored).

%!  believed(-Fact) is nondet.
%
%   The running agent holds Fact as a belief. Rules that it has asserted are left out.

believed(Fact) :-
    fields(agent, [program=Program, store=Store]),
    (   clause(Store:'$late'(Fact), true)
    ;   is_belief(Name, Arity, Program),
        functor(Fact, Name, Arity),
        clause(Store:Fact, true)
    ).

%!  insert_fact(+Fact) is det.
%!  delete_fact(+Fact) is det.

insert_fact(Fact) :-
    stored_belief(Fact, Stored),
    (   ground(Fact)
    ->  name_late(Stored),
        insert_stored(Stored)
    ;   throw(problem(unground, [insert(Fact)]))
    ).

delete_fact(Fact) :-
    stored_belief(Fact, Stored),
    delete_stored(Stored).

% So that a goal that is built at run time can find it.
name_late(Stored) :-
    (   Stored = '$late'(Fact),
        functor(Fact, Name, Arity),
        \+ holds_stored('$late_name'(Name, Arity))
    ->  current(agent, Agent),
        make_room(Agent, Store),
        assertz(Store:'$late_name'(Name, Arity))
    ;   true
    ).

%!  insert_stored(+Stored) is det.
%!  delete_stored(+Stored) is det.
%!  replace_stored(+Pattern, +Stored) is det.
%!  retract_stored(?Stored) is nondet.
%!  assert_stored(+Operation, +Stored, +Body) is det.
%
%   A change is logged before it is made, since a limit may strike between the two.

insert_stored(Stored) :-
    (   simple_fact(Stored)
    ->  true
    ;   must_be_small(Stored),
        ground(Stored)
    ->  true
    ;   throw(problem(unground, [insert(Stored)]))
    ),
    current(agent, Agent),
    fields(agent, Agent, [store=Store]),
    (   clause(Store:Stored, true)
    ->  true
    ;   make_room(Agent, _),
        note_added(Agent, Stored),
        assertz(Store:Stored)
    ).

delete_stored(Stored) :-
    current(agent, Agent),
    fields(agent, Agent, [store=Store]),
    stay_awake(Agent),
    note_touched(Agent, Stored),
    retractall(Store:Stored).

% A belief that is its predicate's only one often replaces itself, which is no change.
replace_stored(Pattern, Stored) :-
    fields(agent, [store=Store]),
    functor(Stored, Name, Arity),
    functor(First, Name, Arity),
    (   ( clause(Store:First, Body) -> true ),
        First == Stored,
        Body == true,
        \+ nth_clause(Store:First, 2, _)
    ->  true
    ;   delete_stored(Pattern),
        insert_stored(Stored)
    ).

retract_stored(Stored) :-
    current(agent, Agent),
    fields(agent, Agent, [store=Store]),
    clause(Store:Stored, true, Reference),
    \+ clause_property(Reference, erased),
    stay_awake(Agent),
    note_touched(Agent, Stored),
    erase(Reference).

assert_stored(Operation, Stored, Body) :-
    name_late(Stored),
    current(agent, Agent),
    make_room(Agent, Store),
    note_touched(Agent, Stored),
    call(Operation, Store:(Stored :- Body)).

% Counting all beliefs is slow, so it is done only when enough have been added to pass the limit.
make_room(Agent, Store) :-
    fields(agent, Agent, [store=Store, room=Room, life=Life]),
    stay_awake(Agent),
    (   Room > 0
    ->  Left is Room - 1
    ;   Life = life(_, _, Program),
        aggregate_all(sum(N),
                      ( stored_head(Program, Head),
                        predicate_property(Store:Head, number_of_clauses(N))
                      ),
                      Held),
        limit(beliefs, Most),
        (   Held < Most
        ->  Left is Most - Held - 1
        ;   throw(problem(limit, [beliefs]))
        )
    ),
    set_field(agent, Agent, room, Left).

%!  keep_goal(+Goal, +Test) is det.
%
%   The running agent has Goal until Test holds.

keep_goal(Goal, Test) :-
    must_be_small(Goal),
    current(agent, Agent),
    make_room(Agent, Store),
    set_field(agent, Agent, has_goals, true),
    note_touched(Agent, '$goal'(Goal, _)),
    assertz(Store:'$goal'(Goal, Test)).

%!  adopted(?Goal, ?Test) is nondet.

adopted(Goal, Test) :-
    fields(agent, [has_goals=true, store=Store]),
    Store:'$goal'(Goal, Test).

%!  drop_goals(?Goal, ?Test, :Condition) is det.
%
%   Drops each goal for which Condition holds.

drop_goals(Goal, Test, Condition) :-
    current(agent, Agent),
    fields(agent, Agent, [store=Store]),
    \+ ( clause(Store:'$goal'(Goal, Test), true, Reference),
         \+ \+ call(Condition),
         stay_awake(Agent),
         note_touched(Agent, '$goal'(Goal, _)),
         erase(Reference),
         fail
       ).

%!  drop_achieved_goals is det.

drop_achieved_goals :-
    current(agent, Agent),
    (   fields(agent, Agent, [has_goals=false])
    ->  true
    ;   \+ adopted(_, _)
    ->  set_field(agent, Agent, has_goals, false)
    ;   nb_current(sc2eis_testing_goals, true)      % a goal may speak of other goals
    ->  true
    ;   \+ \+ ( b_setval(sc2eis_testing_goals, true),
                drop_goals(_, Test, Test)
              )
    ).
