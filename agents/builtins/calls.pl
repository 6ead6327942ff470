:- module(sc2eis_calls, []).
:- use_module(library(lists), [append/3]).
:- use_module('../compiler/sandbox').

/** <module> Goals that are not known until they are called

The sandbox rewrites a program's calls of this kind to the predicates here, which send the goal
through the sandbox once it is known.
*/

call_goal(Goal) :-
    (   var(Goal)
    ->  throw(error(instantiation_error, _))
    ;   safe_goal(Goal, Safe),
        call(Safe)
    ).

call_closure(Closure, Extra) :-
    (   \+ callable(Closure)
    ->  call_goal(Closure)
    ;   extended(Closure, Extra, Goal),
        call_goal(Goal)
    ).

closure(C, A)                :- call_closure(C, [A]).
closure(C, A, B)             :- call_closure(C, [A, B]).
closure(C, A, B, D)          :- call_closure(C, [A, B, D]).
closure(C, A, B, D, E)       :- call_closure(C, [A, B, D, E]).
closure(C, A, B, D, E, F)    :- call_closure(C, [A, B, D, E, F]).
closure(C, A, B, D, E, F, G) :- call_closure(C, [A, B, D, E, F, G]).

call_lambda(Head >> Body, Arguments) :-
    (   lambda_parameters(Head, Free, Parameters)
    ->  copy_term(Free-Parameters-Body, Free-Given-Goal),
        append(Given, Extra, Arguments),
        call_closure(Goal, Extra)
    ;   throw(error(type_error(list, Head), _))
    ).

call_phrase(Body, List, Rest) :-
    (   var(Body)
    ->  call_goal(Body)
    ;   dcg_translate_rule((phrase --> Body), (phrase(List0, Rest0) :- Goal)),
        List0-Rest0 = List-Rest,
        call_goal(Goal)
    ).
