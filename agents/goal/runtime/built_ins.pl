:- module(sc2eis_goal_built_ins,
          [ built_in_goal/2             % +Goal, -Call
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(csv), []).
:- use_module(library(lists), [append/3, member/2, selectchk/3]).
:- use_module(library(random), []).
:- use_module(library(strings), [indent_lines/4]).
:- use_module(library(terms), []).
:- use_module('../../compiler/allowed', [allowed/2, allowed_library/1]).
:- use_module('../../compiler/programs', [is_belief/3, own/3]).
:- use_module('../../compiler/sandbox', [safe_goal/2]).
:- use_module('../../runtime/dialects', []).
:- use_module('../../runtime/limits', [must_be_short/1]).
:- use_module('../../runtime/sleeping', [stay_awake/0]).
:- use_module('../../runtime/state/belief_store', [holds_stored/1]).
:- use_module('../../runtime/state/random_stream', [use_own_stream/0]).
:- use_module(dates, [date_goal/2]).
:- use_module(mind).
:- use_module(text, [text_goal/2]).

/** <module> The built-ins that GOAL offers beyond those of the sandbox

What would reach outside the agent has a version of its own here. A goal inside one of these is
rewritten when it is called.
*/

sc2eis_dialects:special_goal(_, Goal, Call) :-
    built_in_goal(Goal, Call).

%!  built_in_goal(+Goal, -Call) is semidet.

built_in_goal(Goal, Call) :-
    functor(Goal, Name, Arity),
    (   harmless(Module, Indicators),
        memberchk(Name/Arity, Indicators)
    ->  (   Module == random
        ->  Call = sc2eis_goal_built_ins:(use_own_stream, random:Goal)
        ;   Call = sc2eis_goal_built_ins:(must_be_short(Goal), Module:Goal)
        )
    ;   functor(General, Name, Arity),
        version(General, Own)
    ->  General = Goal,
        Call = sc2eis_goal_built_ins:Own
    ;   text_goal(Goal, Call)
    ->  true
    ;   date_goal(Goal, Call)
    ).

harmless(system,
         [ atomic_concat/3, atomics_to_string/2, atomics_to_string/3, blob/2, bounded_number/3,
           current_arithmetic_function/1, dwim_match/2, dwim_match/3, file_base_name/2,
           file_directory_name/2, file_name_extension/3, float_class/2, float_parts/4,
           get_string_code/3, is_absolute_file_name/1, is_most_general_term/1, nonground/2,
           nth_integer_root_and_remainder/4, numbervars/3, numbervars/4, prolog_to_os_filename/2,
           rational/1, rational/3, sub_atom_icasechk/3, term_singletons/2, term_variables/3,
           unifiable/3, var_number/2
         ]).
harmless(aggregate, [free_variables/4]).
harmless(csv, [csv/3, csv/4, csv_options/2]).
harmless(random, [random_perm2/4, randseq/3, randset/3]).
harmless(strings, [dedent_lines/3, indent_lines/3, string_lines/2]).
harmless(terms, [term_subsumer/3]).

version({G},                                    run(G)).
version(Library:G,                              run_in(Library, G)).
version(apply(G, Arguments),                    ( Call =.. [call, G|Arguments], run(Call) )).
version(call_dcg(Body, S0, S),                  run(phrase(Body, S0, S))).
version(findnsols(N, T, G, L, Tail),            ( run(findnsols(N, T, G, F)), append(F, Tail, L) )).
version(call_with_inference_limit(G, N, R),     call_with_inference_limit(run(G), N, R)).
version(indent_lines(G, Prefix, In, Out),       indent_lines(run(G), Prefix, In, Out)).
version(atan(X, Y),                             Y is atan(X)).
version(call_cleanup(G, C),                     cleaning(true, G, _, C)).
version(call_cleanup(G, How, C),                cleaning(true, G, How, C)).
version(setup_call_cleanup(S, G, C),            cleaning(S, G, _, C)).
version(setup_call_catcher_cleanup(S, G, H, C), cleaning(S, G, H, C)).
version(clause(Head, Body),                     own_clause(Head, Body)).
version(current_predicate(Indicator),           ( Indicator = N/A, own_head(N, A, _) )).
version(current_predicate(Name, Head),          own_head(Name, _, Head)).
version(predicate_property(Head, Property),     property(Head, Property)).
version(dwim_predicate(Head, Meant),            meant(Head, Meant)).
version(gensym(Base, Atom),                     next_symbol(Base, Atom)).
version(reset_gensym(Base),                     take_counter(Base, _)).
version(reset_gensym,                           set_counters([])).
version(set_random(Option),                     reseed(Option)).
version(setrand(State),                         reseed(state(State))).
version(getrand(State),                         random_state(State)).
version(random_property(Property),              ( Property = state(S), random_state(S) )).

run(Goal) :-
    safe_goal(call(Goal), Safe),
    call(Safe).

run(Closure, Argument) :-
    run(call(Closure, Argument)).

run_in(Library, Goal) :-
    (   atom(Library),
        ( memberchk(Library, [system, user]) ; allowed_library(Library) )
    ->  run(Goal)
    ;   throw(problem(forbidden, [(:)/2]))
    ).

% Prolog's own would run Setup and Cleanup where no limit can stop them. So this finds all the
% solutions first.
cleaning(Setup, Goal, How, Cleanup) :-
    once(run(Setup)),
    run(catch(findall(Goal, Goal, Solutions), Ball, true)),
    (   nonvar(Ball)
    ->  ignore(( How = exception(Ball), run(Cleanup) )),
        throw(Ball)
    ;   Solutions == []
    ->  How = fail,
        once(run(Cleanup)),
        fail
    ;   ignore(( How = exit, run(Cleanup) )),
        member(Goal, Solutions)
    ).

own_head(Name, Arity, Head) :-
    fields(agent, [life=life(_, _, Program)]),
    (   nonvar(Head)
    ->  functor(Head, Name, Arity)
    ;   true
    ),
    own(Name, Arity, Program),
    functor(Head, Name, Arity).

own_clause(Head, Body) :-
    fields(agent, [life=life(_, _, Program)]),
    own_head(Name, Arity, Head),
    (   is_belief(Name, Arity, Program),
        holds_stored(Head),
        Body = true
    ;   Program:'$written'(Head, Body)
    ).

% GOAL asserts its knowledge too.
property(Head, Property) :-
    own_head(Name, Arity, Head),
    functor(General, Name, Arity),
    (   member(Property, [defined, dynamic, visible])
    ;   Property = number_of_clauses(Count),
        aggregate_all(count, own_clause(General, _), Count)
    ).
property(Head, Property) :-
    callable(Head),
    \+ own_head(_, _, Head),
    functor(Head, Name, Arity),
    once(( allowed(Name/Arity, _) ; built_in_goal(Head, _) )),
    member(Property, [defined, visible, built_in]).

meant(Head, Meant) :-
    must_be_short(Head),
    functor(Head, Given, _),
    own_head(Name, _, Meant),
    dwim_match(Given, Name).

next_symbol(Base, Atom) :-
    must_be_short(Base),
    take_counter(Base, Last),
    Next is Last + 1,
    mind(Mind),
    fields(mind, Mind, [counters=Others]),
    set_counters([Base-Next|Others]),
    atom_concat(Base, Next, Atom).

take_counter(Base, Last) :-
    mind(Mind),
    fields(mind, Mind, [counters=Counters]),
    (   selectchk(Base-Last, Counters, Others)
    ->  set_counters(Others)
    ;   Last = 0
    ).

set_counters(Counters) :-
    must_be_short(Counters),
    stay_awake,
    mind(Mind),
    set_field(mind, Mind, counters, Counters).

% A state is a seed, since Prolog would take any number for its generator's memory. The seed
% `random` changes nothing, so that a game can be repeated.
random_state(State) :-
    use_own_stream,
    State is random(1 << 62),
    reseed(state(State)).

reseed(Option) :-
    use_own_stream,
    (   Option == seed(random)
    ->  true
    ;   ( Option = seed(Seed) ; Option = state(Seed) ),
        integer(Seed)
    ->  set_random(seed(Seed))
    ;   throw(error(domain_error(random_option, Option), _))
    ).
