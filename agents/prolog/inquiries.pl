:- module(sc2eis_inquiries,
          [ copy_of_mind/1,             % -Mind
            answer/3                    % +Mind, +Question, -Records
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module(deciding, [obstacle/3]).
:- use_module(limits, [within_work_limit/1]).
:- use_module(minds, [binding_texts/3]).
:- use_module(perception, [me/1]).
:- use_module(programs).
:- use_module(reports).
:- use_module(sandbox, [safe_goal/2]).
:- use_module(watchdog, [start_watch/2, stop_watch/0]).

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
    ->  why_not(Bindings, Goals, Then, Record)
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

% The goal at fault is the furthest that any attempt reaches.
why_not(Bindings, Goals, Then, Record) :-
    Furthest = furthest(0, []),
    (   attempt(Goals, 1, Bindings, Furthest),
        is_carried_out(Then, Furthest)
    ->  functor(Then, Hook, _),
        Record = [holds, Hook]
    ;   Furthest = furthest(_, Record)
    ).

attempt([], _, _, _).
attempt([goal(Site, Goal, Safe)|Goals], N, Bindings, Furthest) :-
    (   Furthest = furthest(Reached, _),
        N > Reached
    ->  \+ \+ ( bound_texts(Bindings, Texts),
                maplist(name_variable, Bindings),
                goal_text(Goal, Text),
                reach(Furthest, N, [fails, Site, Text|Texts])
              )
    ;   true
    ),
    nb_getval(sc2eis_program, Program),
    call(Program:Safe),
    Next is N + 1,
    attempt(Goals, Next, Bindings, Furthest).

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
