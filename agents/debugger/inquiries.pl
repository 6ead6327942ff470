:- module(sc2eis_inquiries,
          [ answer/3                    % +Agent, +Question, -Records
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../compiler/programs', [feature/2]).
:- use_module('../compiler/sandbox', [safe_goal/2]).
:- use_module('../runtime/dialects', [question_goal/3]).
:- use_module('../runtime/limits', [must_be_short/1]).
:- use_module('../runtime/reports').
:- use_module('../runtime/state/agent').
:- use_module('../runtime/state/percept_store', [local_slot/2]).
:- use_module('../runtime/state/random_stream', [put_stream_away/1, use_own_stream/0]).
:- use_module('../runtime/watchdog', [watched/2]).
:- use_module(why_not).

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
    expect_ignored(Copy, Round),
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

% A local percept that the program ignores is sent all the same while the host traces, and only then.
expect_ignored(Agent, Round) :-
    fields(agent, Agent, [program=Program, percepts=Percepts]),
    forall(( feature(Program, ignores(Name)), local_slot(Name, Slot) ),
           (   fields(round, Round, [tracing=off])
           ->  nb_setarg(Slot, Percepts, unsent)
           ;   arg(Slot, Percepts, unsent)
           ->  nb_setarg(Slot, Percepts, [])
           ;   true
           )).

findings(query(Text), Records) :-
    term_string(Goal, Text, [variable_names(Bindings), quasi_quotations(_)]),
    safe_goal(Goal, Safe),
    solutions(Bindings, Safe, Records).
findings(instances(Goal), Records) :-
    safe_goal(Goal, Safe),
    findall([instance, Goal], Safe, Records).
findings(why_not(Site), Records) :-
    why_not(Site, _, Records).
findings(why_not(Site, Head), Records) :-
    why_not(Site, Head, Records).
findings(Question, Records) :-
    question_goal(Question, Bindings, Safe),
    solutions(Bindings, Safe, Records).

solutions(Bindings, Goal, Records) :-
    most_solutions(Most),
    Enough is Most + 1,
    findall([solution|Texts],
            limit(Enough, distinct(Texts, ( call(Goal), answer_texts(Bindings, Texts) ))),
            Found),
    (   length(Shown, Most),
        append(Shown, [_], Found)
    ->  append(Shown, [[more]], Records)
    ;   Records = Found
    ).

answer_texts(Bindings, Texts) :-
    findall(Text,
            ( member(Name=Value, Bindings),
              nonvar(Value),
              whole_text(Value, Whole),
              atomics_to_string([Name, " = ", Whole], Text)
            ),
            Texts).

% Only what is too large to be printed is cut short, and it says so.
whole_text(Term, Text) :-
    (   catch(must_be_short(Term), problem(limit, [size]), fail)
    ->  numbervars(Term, 0, _, [singletons(true), attvar(bind)]),
        format(string(Text), "~W", [Term, [quoted(true), numbervars(true), spacing(next_argument)]])
    ;   brief_text(Term, Brief),
        string_concat(Brief, " (too large to show whole)", Text)
    ).
