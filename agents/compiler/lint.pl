:- module(sc2eis_lint,
          [ complain/3,                 % +Layout, +Place, +Problem
            problem_site/4,             % +Layout, +Place, +Problem, -Site
            note_call/2,                % +Place, +Indicator
            note_opaque/1,              % +Place
            report_complaints/2,        % +Program, +MainFile
            reached/2,                  % +Program, -Indicators
            facts_in/2,                 % +Facts, -Fact
            complained/1,               % -Problem
            unknown_goal/3              % +Goal, +Program, -Problem
          ]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(allowed).
:- use_module(layout).
:- use_module(programs).
:- use_module('../runtime/reports').
:- use_module(vocabulary).

/** <module> Collects the mistakes that are found without playing
*/

:- dynamic
    complaint/3,                        % Place, Site, Problem
    calls/3.                            % Program, Caller, Callee

%!  complain(+Layout, +Place, +Problem) is det.
%
%   Notes a mistake, or an address, channel or request for the host to judge. At run time it does
%   nothing, since the goal itself raises the error.

complain(Layout, Place, Problem) :-
    (   Layout == none
    ->  true
    ;   problem_site(Layout, Place, Problem, Site),
        assertz(complaint(Place, Site, Problem))
    ).

%!  problem_site(+Layout, +Place, +Problem, -Site) is det.
%
%   That of the word which Problem is about, or else of the whole term.

problem_site(Layout, Place, problem(Kind, Subjects), Site) :-
    Place = place(_, File, _),
    (   about_word(Kind, N),
        nth1(N, Subjects, Word),
        atom(Word),
        Word \== '',
        source_text(File, Text),
        word_layout(Layout, Text, Word, Own)
    ->  site(Own, Place, Site)
    ;   site(Layout, Place, Site)
    ).

about_word(singleton,        1).
about_word(unknown_argument, 2).
about_word(used_too_early,   1).
about_word(own_name,         1).
about_word(listed_name,      1).
about_word(address,          1).
about_word(request,          2).
about_word(word,             2).
about_word(not_a_list,       2).
about_word(wrong_verb,       2).

%!  complained(-Problem) is nondet.
%
%   Those that have not been reported yet.

complained(Problem) :-
    complaint(_, _, Problem).

%!  note_call(+Place, +Indicator) is det.

note_call(place(Program, File, Caller), Callee) :-
    (   (   File == none
        ;   calls(Program, Caller, Callee)
        )
    ->  true
    ;   assertz(calls(Program, Caller, Callee))
    ).

%!  note_opaque(+Place) is det.
%
%   The program calls a goal here that may be any.

note_opaque(place(Program, File, _)) :-
    (   (   File == none
        ;   feature(Program, opaque)
        )
    ->  true
    ;   assertz(feature(Program, opaque))
    ).

%!  report_complaints(+Program, +MainFile) is det.
%
%   An included file serves several programs, so what this one never calls there may speak of
%   percepts and beliefs that this one lacks.

report_complaints(Program, MainFile) :-
    reached(Program, Reached),
    forall(( retract(complaint(place(Program, File, Owner), Site, Problem)),
             \+ ( File \== MainFile,
                  Problem = problem(Kind, _),
                  memberchk(Kind, [unsubscribed, unknown_predicate]),
                  \+ memberchk(Owner, Reached)
                ),
             problem_fields(Problem, Fields)
           ),
           emit([mistake, Site|Fields])).

%!  reached(+Program, -Indicators:list) is det.
%
%   The predicates that the program's rules are seen to call, directly or not.

reached(Program, Reached) :-
    reached([act/1, event/0, init/0], Program, [], Reached).

reached([], _, Reached, Reached).
reached([Caller|Callers], Program, Seen, Reached) :-
    (   memberchk(Caller, Seen)
    ->  reached(Callers, Program, Seen, Reached)
    ;   findall(Callee, calls(Program, Caller, Callee), Next, Callers),
        reached(Next, Program, [Caller|Seen], Reached)
    ).

%!  facts_in(@Facts, -Fact) is nondet.
%
%   Fact is one of a list or conjunction, or the head of a rule. It may be a variable.

facts_in(Facts, Fact) :-
    (   var(Facts)
    ->  Fact = Facts
    ;   (   Facts = [First|Others]
        ;   Facts = (First, Others)
        )
    ->  (   facts_in(First, Fact)
        ;   facts_in(Others, Fact)
        )
    ;   Facts = (Head :- _)
    ->  Fact = Head
    ;   Facts \== [],
        Fact = Facts
    ).

%!  unknown_goal(+Goal, +Program, -Problem) is det.

unknown_goal(Goal, Program, Problem) :-
    functor(Goal, Name, Arity),
    (   \+ feature(Program, plain),
        \+ \+ declared(action, Goal, _, _)
    ->  Problem = problem(action_as_goal, [Goal])
    ;   \+ callable_name(Program, Name/_),
        (   Name/Arity == (:)/2
        ;   current_predicate(system:Name/Arity)
        ;   '$in_library'(Name, Arity, _)
        )
    ->  Problem = problem(forbidden, [Name/Arity])
    ;   findall(Known, callable_name(Program, Known), Choices),
        Problem = problem(unknown_predicate, [Name/Arity, choices(Choices)])
    ).

callable_name(Program, Name/Arity) :-
    own(Name, Arity, Program).
callable_name(Program, Name/Arity) :-
    \+ feature(Program, plain),
    declared(Kind, Term, _, _),
    Kind \== action,
    functor(Term, Name, Arity).
callable_name(Program, Indicator) :-
    (   \+ feature(Program, plain),
        language(Indicator, _)
    ;   allowed(Indicator, _)
    ).
