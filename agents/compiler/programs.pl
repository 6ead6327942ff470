:- module(sc2eis_programs,
          [ own/3,                      % ?Name, ?Arity, ?Program
            is_belief/3,                % ?Name, ?Arity, ?Program
            initial_belief/2,           % ?Program, ?Clause
            dialect/2,                  % ?Program, ?Dialect
            hook/3,                     % ?Program, ?Hook, ?Site
            event_rule/5,               % +Site, +Program, +Agent, -Number, -Values
            act_rule/6,                 % +Program, +Agent, -Choice, -Site, -Number, -Values
            rule_variables/3,           % ?Site, ?Program, ?Names
            rule_parts/5,               % ?Site, ?Program, ?Bindings, ?Goals, ?Then
            init_rule/3,                % ?Program, -Site, -Goals
            clause_parts/4,             % ?Head, ?Program, ?Bindings, ?Goals
            rule_number/2,              % +Program, -Number
            add_rule/6,                 % +Site, +End, +Program, +Bindings, +Goals, +Then
            seal_programs/0,
            seal/1,                     % :Head
            add_code/1,                 % +Clause
            names_and_values/3,         % +Bindings, -Names, -Values
            feature/2,                  % ?Program, ?Feature
            subscribes/2,               % ?Program, ?Percept
            lacks/3,                    % ?Program, ?Percept, ?Key
            runs/2,                     % ?Type, ?Program
            source_text/2,              % ?File, ?Text
            library_file/1,             % ?File
            language/2                  % ?Name/Arity, ?Module
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module('../runtime/reports', [emit/1]).

/** <module> What is known about the loaded programs

A program is a module, compiled once for all its agents. A site is an integer that the host can turn
into a file and a line.
*/

%!  own(?Name, ?Arity, ?Program) is nondet.
%
%   Program defines this predicate, as rules or as a belief.

%!  is_belief(?Name, ?Arity, ?Program) is nondet.
%
%   Each agent has its own clauses of the predicate.

%!  initial_belief(?Program, ?Clause) is nondet.
%
%   Each agent of Program starts with Clause.

%!  dialect(?Program, ?Dialect) is nondet.
%
%   Program is written in that agent language, as in dialects.pl.

%!  hook(?Program, ?Hook, ?Site) is nondet.
%
%   Program has a clause for `init`, `event` or `act` at Site.

%!  event_rule(+Site, +Program, +Agent, -Number, -Values) is nondet.
%!  act_rule(+Program, +Agent, -Choice, -Site, -Number, -Values) is nondet.
%
%   The running Agent calls the clause for `init` or `event` at Site, or all those for act(Choice).
%   Values are those of the rule's variables, and Number is as rule_number/2 gave it.

%!  rule_variables(?Site, ?Program, ?Names) is nondet.
%!  rule_parts(?Site, ?Program, ?Bindings, ?Goals, ?Then) is nondet.
%
%   What traces and inquiries need of a rule that can fire. Bindings are Name=Variable, each of Goals
%   is goal(Site, AsWritten, Safe), and Then is what follows if they hold.

%!  clause_parts(?Head, ?Program, ?Bindings, ?Goals) is nondet.
%
%   The same of any other clause that has a body.

%!  feature(?Program, ?Feature) is nondet.
%
%   Program uses `random` numbers or `tables`, which cost time even when they lie idle, or it
%   depends on `turns` because it buys, reserves or gathers. It is `opaque` if it calls goals that
%   are not known at load time, and ignores(Name) if it cannot read that local percept. A `plain`
%   program's Prolog has no percepts, no agent language and no directive but `dynamic`.

%!  subscribes(?Program, ?Percept) is nondet.
%
%   Some entity that runs Program subscribes to the percept of this name.

%!  lacks(?Program, ?Percept, ?Key) is nondet.
%
%   The entities that run Program under Key in mas.toml do not subscribe to the percept.

%!  runs(?Type, ?Program) is nondet.
%
%   Entities of this type, or the manager of this name, run Program.

%!  source_text(?File, ?Text) is nondet.
%
%   A file is known by its first site.

%!  library_file(?File) is nondet.
%
%   File is one of the host's libraries.

%!  language(?Indicator, ?Module) is nondet.
%
%   Module gives programs this predicate.

:- dynamic own/3, is_belief/3, initial_belief/2, dialect/2, hook/3, event_rule/5, act_rule/6,
           feature/2, subscribes/2, lacks/3, library_file/1, language/2, rule_variables/3,
           rule_parts/5, clause_parts/4, runs/2, source_text/2.

%!  init_rule(?Program, -Site, -Goals:list) is nondet.
%
%   The goals are as written.

init_rule(Program, Site, Written) :-
    hook(Program, init, Site),
    rule_parts(Site, Program, _, Goals, _),
    maplist(arg(2), Goals, Written).

%!  rule_number(+Program, -Number) is det.
%
%   Counts a program's rules from 0.

rule_number(Program, Number) :-
    atom_concat(Program, '_rules', Counter),
    flag(Counter, Number, Number + 1).

%!  seal_programs is det.
%!  seal(:Head) is det.
%
%   No clause will be added to the programs, or to that predicate. Static code is quicker to call.

:- meta_predicate seal(:).

seal_programs :-
    forall(( dialect(Program, _), current_predicate(_, Program:Head) ), seal(Program:Head)),
    seal(event_rule(_, _, _, _, _)),
    seal(act_rule(_, _, _, _, _, _)).

seal(Module:Head) :-
    (   predicate_property(Module:Head, dynamic),
        \+ predicate_property(Module:Head, tabled),
        \+ \+ clause(Module:Head, _)
    ->  predicate_property(Module:Head, implementation_module(Home)),
        functor(Head, Name, Arity),
        compile_predicates([Home:Name/Arity])
    ;   true
    ).

%!  add_code(+Clause) is det.
%
%   Adds a clause with its arithmetic compiled, unless that is in error. Then the error is left to
%   run time.

:- meta_predicate add_code(:).

add_code(Clause) :-
    current_prolog_flag(optimise, Usual),
    (   catch(setup_call_cleanup(set_prolog_flag(optimise, true),
                                 assertz(Clause),
                                 set_prolog_flag(optimise, Usual)),
              error(_, _),
              fail)
    ->  true
    ;   assertz(Clause)
    ).

%!  add_rule(+Site, +End, +Program, +Bindings, +Goals, +Then) is det.

add_rule(Site, End, Program, Bindings, Goals, Then) :-
    names_and_values(Bindings, Names, _),
    assertz(rule_variables(Site, Program, Names)),
    assertz(rule_parts(Site, Program, Bindings, Goals, Then)),
    emit([rule, Site, End]).

%!  names_and_values(+Bindings, -Names, -Values) is det.

names_and_values([], [], []).
names_and_values([Name=Value|Bindings], [Name|Names], [Value|Values]) :-
    names_and_values(Bindings, Names, Values).
