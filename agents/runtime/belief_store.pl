:- module(sc2eis_store,
          [ stored_belief/2,            % +Fact, -Stored
            read_only/3,                % +Fact, +Program, -Problem
            known_belief/2,             % @Fact, +Program
            note_belief/1,              % +Stored
            late_belief/2,              % +Goal, -Stored
            belief_store/2,             % +Program, -Stored
            believed/2                  % +Program, -Fact
          ]).
:- use_module('../compiler/allowed').
:- use_module('../compiler/programs').
:- use_module('../compiler/vocabulary').

/** <module> Where an agent's beliefs are kept

A belief that the program's text mentions is a thread_local predicate of the program. One that first
appears at run time goes into late/1, so that no agent can change what another's goals mean.
*/

:- thread_local
    late/1,
    late_name/2.

%!  stored_belief(+Fact, -Stored) is det.
%
%   The running agent keeps Fact as the clause head Stored.
%
%   @error problem(read_only, _) if Fact is a percept, a rule or a built-in.

stored_belief(Fact, Stored) :-
    nb_getval(sc2eis_program, Program),
    (   var(Fact)
    ->  throw(error(instantiation_error, _))
    ;   \+ callable(Fact)
    ->  throw(error(type_error(callable, Fact), _))
    ;   known_belief(Fact, Program)
    ->  Stored = Program:Fact
    ;   read_only(Fact, Program, Problem)
    ->  throw(Problem)
    ;   Stored = sc2eis_store:late(Fact)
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
    ;   \+ feature(Program, goal),
        declared(Scope, General, _, _),
        Scope \== action
    ->  Kind = read_only
    ;   (   is_fixed(Fact)
        ;   language(Name/Arity, _),
            \+ feature(Program, goal)
        ;   allowed(Name/Arity, _)
        )
    ->  Kind = built_in
    ).

%!  note_belief(+Stored) is det.
%
%   Must be called for each clause that is added, so that a goal built at run time can find it.

note_belief(Stored) :-
    (   Stored = sc2eis_store:late(Fact),
        functor(Fact, Name, Arity),
        \+ late_name(Name, Arity)
    ->  assertz(late_name(Name, Arity))
    ;   true
    ).

%!  late_belief(+Goal, -Stored) is semidet.
%
%   Goal asks for a belief that this agent first added at run time.

late_belief(Goal, sc2eis_store:late(Goal)) :-
    functor(Goal, Name, Arity),
    late_name(Name, Arity).

%!  belief_store(+Program, -Stored) is nondet.
%
%   Stored is the general head of a predicate that holds beliefs of an agent that runs Program.

belief_store(_, sc2eis_store:late(_)).
belief_store(_, sc2eis_store:late_name(_, _)).
belief_store(Program, Program:Head) :-
    is_belief(Name, Arity, Program),
    functor(Head, Name, Arity).

%!  believed(+Program, -Fact) is nondet.
%
%   The running agent holds Fact as a belief. Rules that it has asserted are left out.

believed(Program, Fact) :-
    (   clause(late(Fact), true)
    ;   is_belief(Name, Arity, Program),
        functor(Fact, Name, Arity),
        clause(Program:Fact, true)
    ).
