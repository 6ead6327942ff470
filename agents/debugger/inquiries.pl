:- module(sc2eis_inquiries,
          [ copy_of_mind/1,             % -Mind
            answer/3                    % +Mind, +Question, -Records
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(occurs), [contains_var/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../runtime/deciding', [obstacle/3]).
:- use_module('../runtime/limits', [within_work_limit/1]).
:- use_module(minds, [binding_texts/3]).
:- use_module('../runtime/perception', [me/1]).
:- use_module('../compiler/programs').
:- use_module('../runtime/reports').
:- use_module('../compiler/sandbox', [safe_goal/2]).
:- use_module('../runtime/watchdog', [start_watch/2, stop_watch/0]).

/** <module> Answers people's questions about an agent

A question is put to a copy of the agent, in an engine of its own, so that it changes nothing.
*/

most_solutions(20).

%!  copy_of_mind(-Mind) is det.
%
%   All that is private to the running agent.

copy_of_mind(mind(Variables, Clauses)) :-
    findall(Name-Value, ( nb_current(Name, Value), \+ sub_atom(Name, 0, _, _, $) ), Variables),
    nb_getval(sc2eis_program, Program),
    findall(Stored :- Body, ( sc2eis_beliefs:kept(Program, Stored), clause(Stored, Body) ), Clauses).

%!  answer(+Mind, +Question, -Records:list) is det.
%
%   Question is query(Text), condition(Condition) in GOAL, or why_not(Site).

answer(mind(Variables, Clauses), Question, Records) :-
    forall(member(Name-Value, Variables), nb_setval(Name, Value)),
    forall(member(Clause, Clauses), assertz(Clause)),
    sc2eis_mail:open_mailbox,
    flag(sc2eis_inquiries, Number, Number + 1),
    catch(snapshot(within_work_limit(( start_watch(0, Number),
                                       findings(Question, Records),
                                       stop_watch
                                     ))),
          Error,
          ( problem_fields(Error, Fields),
            Records = [[problem|Fields]]
          )).

findings(query(Text), Records) :-
    term_string(Goal, Text, [variable_names(Bindings), quasi_quotations(_)]),
    safe_goal(Goal, Safe),
    solutions(Bindings, Safe, Records).
findings(condition(Condition), Records) :-
    nb_getval(sc2eis_program, Program),
    sc2eis_goal_compiler:compile_query(Program, Condition, Bindings, Safe),
    solutions(Bindings, Safe, Records).
findings(why_not(Site), Records) :-
    nb_getval(sc2eis_program, Program),
    (   rule_parts(Site, Program, Bindings, Goals, Then)
    ->  why_not(Program, Site, Bindings, Goals, Then, Record)
    ;   Record = [no_rule]
    ),
    Records = [Record].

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
    (   query_parts(Goal, Parts)
    ->  probed(Parts, Probe, Inner, N0, N1),
        First = (Inner *-> true ; fail)
    ;   Goal = goal(Site, Written, Safe),
        First = (sc2eis_inquiries:note_attempt(Probe, N0, Site, Written), Safe),
        N1 is N0 + 1
    ),
    probed(Goals, Probe, Others, N1, N).

% In GOAL most of a rule's goals stand within one bel or percept.
query_parts(goal(Site, Written, Safe), Parts) :-
    subsumes_term('$query'(none, _, (_, _))-(_ *-> true ; fail), Written-Safe),
    Written-Safe = '$query'(none, Name, Query)-(Inner *-> true ; fail),
    memberchk(Name, [bel, percept]),
    conjuncts(Query, Inner, Site, Name, Parts),
    Parts = [_, _|_].

conjuncts(Query, Safe, Site, Name, [goal(Site, '$query'(none, Name, First), SafeFirst)|Parts]) :-
    (   subsumes_term((_, _), Query),
        \+ subsumes_term(((_, _), _), Query)
    ->  Query-Safe = (First, Others)-(SafeFirst, SafeOthers),
        conjuncts(Others, SafeOthers, Site, Name, Parts)
    ;   First-SafeFirst-Parts = Query-Safe-[]
    ).

% The goal at fault is the furthest that any attempt reaches.
note_attempt(probe(Bindings, Furthest), N, Site, Goal) :-
    (   Furthest = furthest(Reached, _),
        N > Reached
    ->  \+ \+ ( bound_texts(Bindings, Texts),
                maplist(name_variable, Bindings),
                goal_text(Goal, Text),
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

goal_text(Goal, Text) :-
    (   subsumes_term('$query'(_, _, _), Goal)      % of GOAL
    ->  Goal = '$query'(Selection, Name, Query),
        goal_text(Query, Inside),
        (   Selection == none
        ->  Prefix = ''
        ;   Selection = named(Agents)
        ->  maplist(brief_text, Agents, Names),
            atomic_list_concat(Names, ', ', List),
            format(atom(Prefix), "(~w).", [List])
        ;   atom_concat(Selection, '.', Prefix)
        ),
        format(string(Text), "~w~w(~w)", [Prefix, Name, Inside])
    ;   brief_text(Goal, Text)
    ).

is_carried_out(Then, Furthest) :-
    (   Then = act(Choice),
        me(Me),
        obstacle(Me, Choice, impossible(Action, Reason))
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
