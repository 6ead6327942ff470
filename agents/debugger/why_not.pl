:- module(sc2eis_why_not,
          [ why_not/3                   % +Site, ?Head, -Records
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../compiler/programs').
:- use_module('../runtime/state/agent').
:- use_module(failing_goals).
:- use_module(minds, [last_cycle/4]).

/** <module> Why a rule does not fire

There are two halves to it: whether its goals hold now, and whether the last cycle came to it. The
second is taken from that cycle's log, since the cycle has changed what a new one would find.
*/

%!  why_not(+Site, ?Head, -Records:list) is det.
%
%   For the running agent, which it may change. Records are those of try_goals/4, and then one about
%   the last cycle, if that was traced and tells more.

why_not(Site, Then, Records) :-
    fields(agent, [program=Program]),
    (   rule_parts(Site, Program, Bindings, Goals, Then)
    ->  findall(Record, past(Program, Site, Then, Record), Past),
        try_goals(Bindings, Goals, Then, [Present|Causes]),
        exclude(follows_from(Present), Past, More),
        append([Present|Causes], More, Records)
    ;   Records = [[no_rule]]
    ).

follows_from([raises|_], [erred|_]).
follows_from([Finding|_], [tried]) :-
    Finding \== holds.

past(Program, Site, Then, Record) :-
    current(agent, Agent),
    (   fields(agent, Agent, [state=State]),
        State \== active
    ->  Record = [inactive, State]
    ;   last_cycle(Agent, Tried, Fired, End),
        once(course(Program, Site, Then, Tried, Fired, End, Record))
    ).

course(_, Site, _, _, _, error(Site, At, Fields), [erred, At|Fields]).
course(_, Site, _, _, Fired, _, [fired]) :-
    memberchk(Site, Fired).
course(_, Site, _, Tried, _, _, [tried]) :-
    memberchk(Site, Tried).
course(_, _, init, _, _, _, [born]).
course(_, _, _, _, _, error(Rule, At, Fields), [after_error, Rule, At|Fields]).
course(Program, _, act(_), _, Fired, _, [after_action, Rule]) :-
    member(Rule, Fired),
    hook(Program, act, Rule).
course(_, _, act(_), _, _, after(Rule), [after_cut, Rule]).
course(_, Site, rule, Tried, Fired, _, [passed_over, Site, TriedText, FiredText]) :-
    format(string(TriedText), "~w", [Tried]),
    format(string(FiredText), "~w", [Fired]).
