:- module(sc2eis_percept_changes,
          [ tell_local_percepts/1,      % +Locals
            tell_global_percepts/1,     % +Changes
            tell_all_percepts/1         % +Agent
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).
:- use_module('../compiler/programs', [dialect/2]).
:- use_module('../compiler/vocabulary', [percept/3]).
:- use_module('../runtime/dialects', [converted_percepts/5, converts_percepts/1]).
:- use_module('../runtime/reports').
:- use_module('../runtime/sleeping', [topic/2]).
:- use_module('../runtime/state/agent').
:- use_module('../runtime/state/percept_store', [global_facts/2, local_slot/2]).
:- use_module(belief_changes, [tell_difference/4]).

/** <module> Tells a watcher the percepts, as the agents' own language has them

Each record has all the facts of one name, and the host works out which are new. The connector tells
the global percepts, unless the bot's dialect converts them. Then they go to entity 0.
*/

%!  tell_local_percepts(+Locals:list) is det.
%
%   Locals is as store_changes/2 gives it.

tell_local_percepts(Locals) :-
    forall(member(Local, Locals), tell_local(Local)).

tell_local(local(Name, Entities, Rows, Emptied)) :-
    (   converting(Dialect)
    ->  pairs_keys_values(Pairs, Entities, Rows),
        group_pairs_by_key(Pairs, Groups),
        forall(( ( member(Id-Facts, Groups) ; member(Id, Emptied), Facts = [] ),
                 entity_agents(Id, [Agent|_])
               ),
               (   run_as(Agent),
                   tell_converted(Dialect, Id, Name, Facts)
               ))
    ;   tell_facts(Name, Entities, Emptied, Rows, '')
    ).

%!  tell_global_percepts(+Changes) is det.
%
%   Changes is a frame's columns, or `all`.

tell_global_percepts(Changes) :-
    forall(( converting(Dialect), global_name(Name), is_among(Changes, Name) ),
           (   global_facts(Name, Facts),
               tell_converted(Dialect, 0, Name, Facts)
           )).

is_among(all, _) :-
    !.
is_among(Changes, Name) :-
    once(( member(Change, Changes), arg(1, Change, Name) )).

%!  tell_all_percepts(+Agent) is det.
%
%   Its local ones, and the names of the global ones that it has from entity 0.

tell_all_percepts(Agent) :-
    fields(agent, Agent, [id=Id, percepts=Percepts, subscribed=Bits]),
    forall(( local_slot(Name, Slot), arg(Slot, Percepts, Facts), Facts = [_|_] ),
           (   findall(Id, member(_, Facts), Entities),
               tell_local(local(Name, Entities, Facts, []))
           )),
    findall(Name, ( converting(_), global_name(Name), topic(Name, Bit), Bits /\ Bit =\= 0 ), Names),
    tell_difference(Id, subscriptions, [], Names).

% All programs of a bot are in one dialect.
converting(Dialect) :-
    once(dialect(_, Dialect)),
    converts_percepts(Dialect).

global_name(Name) :-
    findall(Each, ( percept(global, Term, _), functor(Term, Each, _) ), All),
    sort(All, Names),
    member(Name, Names).

tell_converted(Dialect, Id, Name, Facts) :-
    forall(converted_percepts(Dialect, Name, Facts, Shown-Terms, Remark),
           (   findall(Id, member(_, Terms), Entities),
               tell_facts(Shown, Entities, [Id], Terms, Remark)
           )).

% Each of Facts belongs to the one of Entities that stands in its place. Others have none but those.
tell_facts(Name, Entities, Others, Facts, Remark) :-
    format(string(Owners), "[~w,~w]", [Entities, Others]),
    term_lines(Facts, Lines),
    emit([percepts, Name, Owners, Lines, Remark]).
