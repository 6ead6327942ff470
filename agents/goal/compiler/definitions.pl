:- module(sc2eis_goal_definitions,
          [ takes_formula/1,            % +Name
            takes_several/3,            % ?Name, ?Term, -Goal
            is_update/1,                % +Action
            built_in/2,                 % ?Action, -Goal
            known_action/3,             % +Program, ?File, -Indicator
            specified/4,                % +Program, +File, ?Head, -Site
            check_exists/3,             % +Action, +Site, +Program
            module_head/3,              % +Program, +File, -Head
            module_call/6               % +File, +Arguments, +Wanted, +Caller, -Result, -Call
          ]).
:- use_module('../../builtins/printing', []).
:- use_module('../runtime/logging', []).
:- use_module('../runtime/messages', [mood/3]).
:- use_module('../runtime/time', []).
:- use_module(source).

/** <module> The actions that a GOAL file may name: built-in ones, specifications and modules
*/

%!  takes_formula(+Name) is semidet.

takes_formula(Name) :-
    Action =.. [Name, _],
    once(( is_update(Action) ; takes_several(Name, _, _) ; mood(Name, _, _) )).

%!  is_update(+Action) is semidet.

is_update(Action) :-
    memberchk(Action, [insert(_), delete(_), adopt(_), drop(_)]).

%!  takes_several(?Name, ?Term, -Goal) is nondet.
%
%   The action does Goal for each Term among its arguments.

takes_several(print,       Term,    sc2eis_printing:say("~w~n", [Term])).
takes_several(log,         Term,    sc2eis_goal_logging:log(Term)).
takes_several(subscribe,   Channel, sc2eis_goal_messages:join(Channel)).
takes_several(unsubscribe, Channel, sc2eis_goal_messages:leave(Channel)).

%!  built_in(?Action, -Goal) is nondet.

built_in(sleep(Time),                       sc2eis_goal_time:sleep_for(Time)).
built_in(starttimer(Name, Interval, Time),  sc2eis_goal_time:start_timer(Name, Interval, Time)).
built_in(canceltimer(Name),                 sc2eis_goal_time:cancel_timer(Name)).

%!  known_action(+Program, ?File, -Indicator) is nondet.

known_action(Program, File, Name/Arity) :-
    (   built_in(Head, _)
    ;   uses(File, module, Module, _),
        module_head(Program, Module, Head)
    ;   uses(File, actionspec, Specifications, _),
        specified(Program, Specifications, Head, _)
    ),
    functor(Head, Name, Arity).

%!  specified(+Program, +File, ?Head, -Site) is nondet.

specified(Program, File, Head, Site) :-
    item(File, action(word(Site, Name), Prolog, _, _, _)),
    read_terms(Program, Prolog, [], _, Parameters),
    length(Parameters, Arity),
    functor(Head, Name, Arity).

%!  check_exists(+Action, +Site, +Program) is det.
%
%   A test may wait for an action of any file.

check_exists(Action, Site, Program) :-
    functor(Action, Name, Arity),
    findall(Known, known_action(Program, _, Known), Choices),
    (   (   memberchk(Name/Arity, Choices)
        ;   Action == 'exit-module'
        ;   Arity == 1,
            takes_formula(Name)
        )
    ->  true
    ;   object(Site, Program, problem(unspecified_action, [Name/Arity, choices(Choices)]))
    ).

%!  module_head(+Program, +File, -Head) is semidet.

module_head(Program, File, Head) :-
    item(File, module(word(_, Name), Prolog, _)),
    read_terms(Program, Prolog, [], _, Parameters),
    Head =.. [Name|Parameters].

%!  module_call(+File, +Arguments:list, +Wanted:list, +Caller, -Result, -Call) is det.
%
%   Call is the program's own predicate that runs the module of File.

module_call(File, Arguments, Wanted, Caller, Result, Call) :-
    atom_concat('$module', File, Name),
    Call =.. [Name, Arguments, Wanted, Caller, Result].
