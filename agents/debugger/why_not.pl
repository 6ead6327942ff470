:- module(sc2eis_why_not,
          [ why_not/3                   % +Site, ?Head, -Records
          ]).
:- use_module(library(apply), [exclude/3, maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../compiler/programs').
:- use_module('../runtime/deciding', [would_skip/4]).
:- use_module('../runtime/dialects', [goal_parts/2, goal_text/2]).
:- use_module('../runtime/reports').
:- use_module('../runtime/state/agent').
:- use_module(minds, [binding_texts/3, last_cycle/4]).

/** <module> Why a rule does not fire

There are two halves to it: whether its goals hold now, and whether the last cycle came to it. The
second is taken from that cycle's log, since the cycle has changed what a new one would find.
*/

%!  why_not(+Site, ?Head, -Records:list) is det.
%
%   For the running agent, which it may change. The first record is about the rule's goals. Any
%   second is about the last cycle, if that was traced and tells more.

why_not(Site, Then, Records) :-
    fields(agent, [program=Program]),
    (   rule_parts(Site, Program, Bindings, Goals, Then)
    ->  findall(Record, past(Program, Site, Then, Record), Past),
        attempt(Program, Bindings, Goals, Then, Present),
        exclude(follows_from(Present), Past, More),
        Records = [Present|More]
    ;   Records = [[no_rule]]
    ).

follows_from([raises|_], [erred|_]).
follows_from([Finding|_], [tried]) :-
    Finding \== holds.

attempt(Program, Bindings, Goals, Then, Record) :-
    Furthest = furthest(0, []),
    probed(Goals, probe(Bindings, Furthest), Body, 1, _),
    (   catch(snapshot(( Program:Body, is_carried_out(Then, Furthest) )), Error, true)
    ->  (   var(Error)
        ->  functor(Then, Hook, _),
            Record = [holds, Hook]
        ;   raised(Error, Record)
        )
    ;   Furthest = furthest(_, Record)
    ).

raised(Error, [raises, Site|Fields]) :-
    nb_getval(sc2eis_site, Site),
    problem_fields(Error, Fields).

% Body is one term, so that a cut in it acts as it does in the rule. The goals are numbered.
probed([], _, true, N, N).
probed([Goal|Goals], Probe, (First, Others), N0, N) :-
    (   goal_parts(Goal, Parts)
    ->  probed(Parts, Probe, Inner, N0, N1),
        First = (Inner *-> true ; fail)
    ;   Goal = goal(Site, Written, Safe),
        First = (sc2eis_why_not:note_attempt(Probe, N0, Site, Written), Safe),
        N1 is N0 + 1
    ),
    probed(Goals, Probe, Others, N1, N).

% The goal at fault is the furthest that any attempt reaches.
note_attempt(probe(Bindings, Furthest), N, Site, Goal) :-
    nb_linkval(sc2eis_site, Site),
    (   Furthest = furthest(Reached, _),
        N > Reached
    ->  \+ \+ ( names_and_values(Bindings, Names, Values),
                binding_texts(Names, Values, Texts),
                maplist(name_variable, Bindings),
                (   goal_text(Goal, Text)
                ->  true
                ;   memberchk(Goal, [(_ ; _), (_ -> _), (_ *-> _)])
                ->  brief_text(Goal, Brief),
                    atomics_to_string(["(", Brief, ")"], Text)
                ;   brief_text(Goal, Text)
                ),
                reach(Furthest, N, [fails, Site, Text|Texts])
              )
    ;   true
    ).

is_carried_out(Then, Furthest) :-
    (   Then = act(Choice),
        current(agent, Agent),
        would_skip(Agent, Choice, Action, Reason)
    ->  \+ Furthest = furthest(_, [skipped|_]),
        maplist(brief_text, [Action, Reason], Texts),
        reach(Furthest, inf, [skipped|Texts]),
        fail
    ;   true
    ).

reach(Furthest, N, Record) :-
    nb_setarg(1, Furthest, N),
    nb_setarg(2, Furthest, Record).

name_variable(Name=Value) :-
    ignore(Value = '$VAR'(Name)).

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
