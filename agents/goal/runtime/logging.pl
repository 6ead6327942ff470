:- module(sc2eis_goal_logging, []).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../builtins/printing', []).
:- use_module('../../compiler/programs').
:- use_module('../../runtime/reports', [brief_text/2]).
:- use_module('../../runtime/belief_store', [believed/2]).

/** <module> GOAL's log action, which prints, since the sandbox has no files
*/

log(Term) :-
    (   memberchk(Term, [bb, gb, pb, mb, kb])
    ->  findall(Text, limit(200, ( entry(Term, Entry), brief_text(Entry, Text) )), Texts),
        atomic_list_concat(Texts, '. ', All),
        (   sub_string(All, 0, 2000, _, Start)
        ->  string_concat(Start, "...", Shown)
        ;   Shown = All
        ),
        sc2eis_printing:say("log ~w: ~w~n", [Term, Shown])
    ;   sc2eis_printing:say("log: ~w~n", [Term])
    ).

entry(bb, Fact) :-
    nb_getval(sc2eis_program, Program),
    believed(Program, Fact).
entry(gb, Goal) :-
    sc2eis_beliefs:adopted(Goal, _).
entry(pb, Percept) :-
    sc2eis_goal_percepts:any_percept(Percept).
entry(mb, Letter) :-
    nb_getval(sc2eis_goal_inbox, Letters),
    member(Letter, Letters).
entry(kb, Name/Arity) :-
    nb_getval(sc2eis_program, Program),
    own(Name, Arity, Program),
    \+ is_belief(Name, Arity, Program).
