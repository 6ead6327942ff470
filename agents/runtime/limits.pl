:- module(sc2eis_limits,
          [ limit/2,                    % ?Name, ?Value
            within_work_limit/1,        % :Goal
            limited_catch/3,            % :Goal, ?Catcher, :Recovery
            limited_throw/1,            % +Ball
            must_be_small/1,            % @Term
            must_be_short/1,            % @Term
            spend/2                     % +Limit, +Amount
          ]).

/** <module> The limits on one agent, which a program cannot switch off
*/

:- meta_predicate
    within_work_limit(0),
    limited_catch(0, ?, 0).

%!  limit(?Name, ?Value) is nondet.
%
%   The host asserts these from its own table, from which the manual is made too.

:- dynamic limit/2.

exceeded(Name) :-
    throw(problem(limit, [Name])).

%!  within_work_limit(:Goal) is semidet.
%
%   Runs one cycle's Goal once.
%
%   @error inference_limit_exceeded if it takes too many steps.

within_work_limit(Goal) :-
    limit(work, Inferences),
    call_with_inference_limit(Goal, Inferences, Result),
    !,
    (   Result == inference_limit_exceeded
    ->  throw(Result)
    ;   true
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
%   Counts Amount against a limit that holds for one cycle.

spend(Limit, Amount) :-
    nb_getval(sc2eis_loop, Loop),
    (   nb_current(Limit, Loop-Before)
    ->  Total is Before + Amount
    ;   Total = Amount
    ),
    limit(Limit, Most),
    (   Total =< Most
    ->  nb_setval(Limit, Loop-Total)
    ;   exceeded(Limit)
    ).
