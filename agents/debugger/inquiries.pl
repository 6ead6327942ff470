:- module(sc2eis_inquiries,
          [ answer/3                    % +Agent, +Question, -Records
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(occurs), [contains_var/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../compiler/programs').
:- use_module('../compiler/sandbox', [safe_goal/2]).
:- use_module('../runtime/deciding', [would_skip/4]).
:- use_module('../runtime/dialects', [goal_parts/2, goal_text/2, question_goal/3]).
:- use_module('../runtime/reports').
:- use_module('../runtime/state/agent').
:- use_module('../runtime/state/random_stream', [put_stream_away/1, use_own_stream/0]).
:- use_module('../runtime/watchdog', [watched/2]).
:- use_module(minds, [binding_texts/3]).

/** <module> Answers people's questions about an agent

A question changes nothing: it is put to copies of the records, in a snapshot of the clauses.
*/

most_solutions(20).

%!  answer(+Agent, +Question, -Records:list) is det.
%
%   Question is query(Text), why_not(Site), or one of the agent's dialect. A unit test also asks for
%   instances(Goal), and for why_not(Site, Head) of one instance of a rule.

answer(Agent, Question, Records) :-
    findall(Found, answer_copy(Agent, Question, Found), [Records]).

answer_copy(Agent, Question, Records) :-
    current(round, Round),
    duplicate_term(Agent-Round, Copy-CopiedRound),
    fields(agent, Agent, [key=Key]),
    run_as(Copy),
    b_setval(sc2eis_round, CopiedRound),
    abolish_private_tables,
    use_own_stream,
    catch(snapshot(watched(Key, findings(Question, Records))),
          Error,
          ( problem_fields(Error, Fields),
            Records = [[problem|Fields]]
          )),
    put_stream_away(Copy).

findings(query(Text), Records) :-
    term_string(Goal, Text, [variable_names(Bindings), quasi_quotations(_)]),
    safe_goal(Goal, Safe),
    solutions(Bindings, Safe, Records).
findings(instances(Goal), Records) :-
    safe_goal(Goal, Safe),
    findall([instance, Goal], Safe, Records).
findings(why_not(Site), Records) :-
    findings(why_not(Site, _), Records).
findings(why_not(Site, Then), Records) :-
    fields(agent, [program=Program]),
    (   rule_parts(Site, Program, Bindings, Goals, Then)
    ->  why_not(Program, Site, Bindings, Goals, Then, Record)
    ;   Record = [no_rule]
    ),
    Records = [Record].
findings(Question, Records) :-
    question_goal(Question, Bindings, Safe),
    solutions(Bindings, Safe, Records).

solutions(Bindings, Goal, Records) :-
    most_solutions(Most),
    findall([solution|Texts],
            limit(Most, distinct(Texts, ( call(Goal), bound_texts(Bindings, Texts) ))),
            Found),
    (   length(Found, Most)
    ->  append(Found, [[more]], Records)
    ;   Records = Found
    ).

bound_texts(Bindings, Texts) :-
    names_and_values(Bindings, Names, Values),
    binding_texts(Names, Values, Texts).

why_not(Program, Site, Bindings, Goals, Then, Record) :-
    Furthest = furthest(0, []),
    probed(Goals, probe(Bindings, Furthest), Body, 1, _),
    (   \+ snapshot(( Program:Body, is_carried_out(Then, Furthest) ))
    ->  Furthest = furthest(_, Record)
    ;   Then = act(_),
        cut_before(Program, Site, Earlier)
    ->  Record = [cut, Earlier]
    ;   functor(Then, Hook, _),
        Record = [holds, Hook]
    ).

% Body is one term, so that a cut in it acts as it does in the rule. The goals are numbered.
probed([], _, true, N, N).
probed([Goal|Goals], Probe, (First, Others), N0, N) :-
    (   goal_parts(Goal, Parts)
    ->  probed(Parts, Probe, Inner, N0, N1),
        First = (Inner *-> true ; fail)
    ;   Goal = goal(Site, Written, Safe),
        First = (sc2eis_inquiries:note_attempt(Probe, N0, Site, Written), Safe),
        N1 is N0 + 1
    ),
    probed(Goals, Probe, Others, N1, N).

% The goal at fault is the furthest that any attempt reaches.
note_attempt(probe(Bindings, Furthest), N, Site, Goal) :-
    (   Furthest = furthest(Reached, _),
        N > Reached
    ->  \+ \+ ( bound_texts(Bindings, Texts),
                maplist(name_variable, Bindings),
                (   goal_text(Goal, Text)
                ->  true
                ;   brief_text(Goal, Text)
                ),
                reach(Furthest, N, [fails, Site, Text|Texts])
              )
    ;   true
    ).

% The act rule at Earlier passes a cut and then gives no action, which ends the search.
cut_before(Program, Site, Earlier) :-
    findall(Each, hook(Program, act, Each), Sites),
    once(append(Before, [Site|_], Sites)),
    member(Earlier, Before),
    once(rule_parts(Earlier, Program, _, Goals, Then)),
    contains_var(!, Goals),
    Furthest = furthest(inf, []),
    probed(Goals, probe([], Furthest), Body, 1, _),
    \+ snapshot(( Program:Body, is_carried_out(Then, Furthest) ; true )).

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
