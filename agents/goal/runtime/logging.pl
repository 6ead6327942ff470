:- module(sc2eis_goal_logging,
          [ log/1                       % +Term
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../builtins/printing', [say/2]).
:- use_module('../../compiler/programs').
:- use_module('../../runtime/reports', [brief_text/2]).
:- use_module('../../runtime/state/belief_store', [adopted/2, believed/1]).
:- use_module(mind).
:- use_module(percepts, [any_percept/1]).

/** <module> GOAL's log action, which prints, since the sandbox has no files
*/

%!  log(+Term) is det.

log(Term) :-
    (   memberchk(Term, [bb, gb, pb, mb, kb])
    ->  findall(Text, limit(200, ( entry(Term, Entry), brief_text(Entry, Text) )), Texts),
        atomic_list_concat(Texts, '. ', All),
        (   sub_string(All, 0, 2000, _, Start)
        ->  string_concat(Start, "...", Shown)
        ;   Shown = All
        ),
        say("log ~w: ~w~n", [Term, Shown])
    ;   say("log: ~w~n", [Term])
    ).

entry(bb, Fact) :-
    believed(Fact).
entry(gb, Goal) :-
    adopted(Goal, _).
entry(pb, Percept) :-
    any_percept(Percept).
entry(mb, Message) :-
    mind(Mind),
    fields(mind, Mind, [inbox=Messages]),
    member(Message, Messages).
entry(kb, Name/Arity) :-
    fields(agent, [program=Program]),
    own(Name, Arity, Program),
    \+ is_belief(Name, Arity, Program).
