:- module(sc2eis_limits,
          [ limit/2,                    % ?Name, ?Value
            with_stack_allowance/1,     % :Goal
            without_stack_allowance/1,  % :Goal
            must_fit/1,                 % @Term
            limited_catch/3,            % :Goal, ?Catcher, :Recovery
            limited_throw/1,            % +Ball
            must_be_small/1,            % @Term
            must_be_short/1,            % @Term
            spend/2                     % +Limit, +Amount
          ]).
:- use_module(library(terms), [term_size/2]).
:- use_module(sleeping).
:- use_module(state/agent).
:- use_module(state/round, []).

/** <module> The limits on one agent, which a program cannot switch off
*/

:- meta_predicate
    with_stack_allowance(0),
    without_stack_allowance(0),
    limited_catch(0, ?, 0).

%!  limit(?Name, ?Value) is nondet.
%
%   The host asserts these from its own table, from which the manual is made too.

:- dynamic limit/2.

exceeded(Name) :-
    throw(problem(limit, [Name])).

% Otherwise Prolog lets garbage grow to three times what is live, and may overflow with it.
:- set_prolog_stack(global, factor(1)),
   set_prolog_stack(trail, factor(1)),
   set_prolog_stack(global, min_free(200_000)).

:- current_prolog_flag(stack_limit, Bytes),
   set_flag(sc2eis_host_stack, Bytes).

%!  with_stack_allowance(:Goal) is det.
%
%   Goal gives turns. All agents share one stack, and each may use its limit beside what is there.
%   That counts twice, since Prolog needs as much again to collect it.

with_stack_allowance(Goal) :-
    collect_if_due(Used),
    limit(stack, Megabytes),
    Bytes is 2 * Used + (Megabytes << 20),
    limit_stack(Bytes),
    call(Goal),
    lift_stack_limit.

%!  without_stack_allowance(:Goal) is det.
%
%   Goal is the host's own work between two turns.

without_stack_allowance(Goal) :-
    current_prolog_flag(stack_limit, Bytes),
    lift_stack_limit,
    \+ \+ call(Goal),
    limit_stack(Bytes).

lift_stack_limit :-
    get_flag(sc2eis_host_stack, Bytes),
    set_prolog_flag(stack_limit, Bytes).

% Left to Prolog, garbage would fill the stack and count towards the next allowance.
collect_if_due(Used) :-
    statistics(globalused, Now),
    get_flag(sc2eis_live_bytes, Live),
    (   Now > 2 * Live + (2 << 20)
    ->  garbage_collect,
        statistics(globalused, Used),
        set_flag(sc2eis_live_bytes, Used)
    ;   Used = Now
    ).

% Prolog refuses a limit below what it has allocated, which may be twice what is used.
limit_stack(Bytes) :-
    catch(set_prolog_flag(stack_limit, Bytes),
          error(permission_error(_, _, _), _),
          ( More is Bytes + Bytes // 4,
            limit_stack(More)
          )).

%!  must_fit(@Term) is det.
%
%   The running agent is to keep Term, which counts against its own stack and not against the others'.

must_fit(Term) :-
    term_size(Term, Cells),
    (   Cells < 1000
    ->  true
    ;   limit(stack, Megabytes),
        8 * Cells > Megabytes << 19     % a copy must fit too
    ->  throw(error(resource_error(stack), _))
    ;   current_prolog_flag(stack_limit, Before),
        Bytes is Before + 16 * Cells,
        set_prolog_flag(stack_limit, Bytes)
    ).

%!  limited_catch(:Goal, ?Catcher, :Recovery) is nondet.
%
%   A program's catch/3. It lets a limit through, since a caught inference limit is switched off.

limited_catch(Goal, Catcher, Recovery) :-
    catch(Goal, Ball, recover(Ball, Catcher, Recovery)).

recover(Ball, Catcher, Recovery) :-
    (   \+ is_limit(Ball),
        Ball = Catcher
    ->  call(Recovery)
    ;   throw(Ball)
    ).

is_limit(Ball) :-
    (   Ball == inference_limit_exceeded
    ;   subsumes_term(problem(limit, _), Ball)
    ;   subsumes_term(error(resource_error(_), _), Ball)
    ),
    !.

%!  limited_throw(+Ball)
%
%   A program's throw/1. Prolog itself acts on some balls, and may halt on them.

limited_throw(Ball) :-
    (   nonvar(Ball),
        (   Ball == '$aborted'
        ;   Ball = unwind(_)
        ;   Ball = problem(_, _)
        )
    ->  throw(problem(forbidden, [throw(Ball)]))
    ;   throw(Ball)
    ).

%!  must_be_small(@Term) is det.
%
%   Term may be stored, sent or printed. Shared parts count each time, as they will once copied.

must_be_small(Term) :-
    term_size(Term, Cells),
    (   Cells =< 16,
        acyclic_term(Term)
    ->  true
    ;   must_be_short(Term)
    ).

%!  must_be_short(@Term) is det.
%
%   The same, but it never overlooks a long atom. Text is made only from such terms.

must_be_short(Term) :-
    (   limit(size, Most),
        parts(Term, Most, _)
    ->  true
    ;   exceeded(size)
    ).

parts(Term, Left0, Left) :-
    succ(Left1, Left0),
    (   compound(Term)
    ->  compound_name_arguments(Term, _, Arguments),
        each_parts(Arguments, Left1, Left)
    ;   (   atom(Term)
        ->  atom_length(Term, Length),
            Cells is Length >> 3
        ;   term_size(Term, Cells)      % of a string or a big number
        ),
        Left is Left1 - Cells,
        Left >= 0
    ).

each_parts([], Left, Left).
each_parts([Term|Terms], Left0, Left) :-
    parts(Term, Left0, Left1),
    each_parts(Terms, Left1, Left).

%!  spend(+Limit, +Amount) is det.
%
%   Counts Amount against `mail` or `output`, which are limits for one cycle. An agent that has
%   said anything would say it again, and so stays awake.

spend(Limit, Amount) :-
    fields(round, [loop=Loop]),
    current(agent, Agent),
    stay_awake(Agent),
    (   fields(agent, Agent, [spent_at=Loop])
    ->  true
    ;   set_field(agent, Agent, mail, 0),
        set_field(agent, Agent, output, 0),
        set_field(agent, Agent, spent_at, Loop)
    ),
    fields(agent, Agent, [mail=Mail, output=Output]),
    limit(Limit, Most),
    (   Limit == mail
    ->  Total is Mail + Amount,
        Total =< Most,
        set_field(agent, Agent, mail, Total)
    ;   Total is Output + Amount,
        Total =< Most,
        set_field(agent, Agent, output, Total)
    ),
    !.
spend(Limit, _) :-
    exceeded(Limit).
