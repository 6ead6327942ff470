:- module(sc2eis_programs,
          [ own/3,                      % ?Name, ?Arity, ?Program
            is_belief/3,                % ?Name, ?Arity, ?Program
            initial_belief/2,           % ?Program, ?Clause
            hook/3,                     % ?Program, ?Hook, ?Site
            feature/2,                  % ?Program, ?Feature
            subscribes/2,               % ?Program, ?Percept
            lacks/3,                    % ?Program, ?Percept, ?Key
            language/2                  % ?Name/Arity, ?Module
          ]).

/** <module> What is known about the loaded programs

A program is a module, compiled once for all its agents. A site is an integer that the host can turn
into a file and a line.
*/

%!  own(?Name, ?Arity, ?Program) is nondet.
%
%   Program defines this predicate, as rules or as a belief.

%!  is_belief(?Name, ?Arity, ?Program) is nondet.
%
%   The predicate is thread_local, so that each agent has its own clauses.

%!  initial_belief(?Program, ?Clause) is nondet.
%
%   Each agent of Program starts with Clause.

%!  hook(?Program, ?Hook, ?Site) is nondet.
%
%   Program has a clause for `init` or `event` at Site.

%!  feature(?Program, ?Feature) is nondet.
%
%   Program uses `random` numbers or `tables`, which cost time even when they lie idle, or it
%   depends on `turns` because it buys, reserves or gathers. It is `opaque` if it calls goals that
%   are not known at load time, and ignores(Name) if it cannot read that local percept.

%!  subscribes(?Program, ?Percept) is nondet.
%
%   Some entity that runs Program subscribes to the percept of this name.

%!  lacks(?Program, ?Percept, ?Key) is nondet.
%
%   The entities that run Program under Key in mas.toml do not subscribe to the percept.

%!  language(?Indicator, ?Module) is nondet.
%
%   Module gives programs this predicate.

:- dynamic own/3, is_belief/3, initial_belief/2, hook/3, feature/2, subscribes/2, lacks/3,
           language/2.
