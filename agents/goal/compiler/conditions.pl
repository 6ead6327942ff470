:- module(sc2eis_goal_conditions,
          [ compile_condition/6,        % +Unit, +Condition, +Bindings0, -Bindings, -Goals, -Notes
            condition_goal/5,           % +Unit, +Condition, +Bindings0, -Bindings, -Goal
            conjunction/2,              % +Goals, -Safe
            compile_selector/5          % +Program, +Selector, +Bindings0, -Bindings, -Selection
          ]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2, same_length/2]).
:- use_module('../../builtins/printing', [print_goal/2]).
:- use_module('../../compiler/allowed', [allowed/2, synonym/2]).
:- use_module('../../compiler/checks/exchanges', [note_read/5]).
:- use_module('../../compiler/programs', [feature/2]).
:- use_module('../../compiler/reads', [anonymous/3, note_positions/2]).
:- use_module('../../runtime/reports', [emit/1]).
:- use_module('../runtime/built_ins', [built_in_goal/2]).
:- use_module('../runtime/mental', []).
:- use_module('../runtime/messages', [mood/3]).
:- use_module('../runtime/models', [model_goal/3]).
:- use_module('../runtime/percepts', [percept_goal/4]).
:- use_module('../runtime/testing', []).
:- use_module(checks).
:- use_module(definitions, [check_exists/3, is_update/1, takes_formula/1]).
:- use_module(source).

/** <module> Compiles GOAL's conditions

Unit is unit(Program, File, Base), where Base stands for the goal base that is in focus.
*/

%!  compile_condition(+Unit, +Condition, +Bindings0, -Bindings, -Goals, -Notes) is det.
%
%   Each of Goals is goal(Site, AsWritten, Safe). Notes has wanted(Query) for each goal that the
%   condition asks for, by which a module can focus, and hidden(Bindings) for each macro.

compile_condition(_, [], Bindings, Bindings, [], []).
compile_condition(Unit, [Literal|Literals], Bindings0, Bindings, [Goal|Goals], Notes) :-
    literal(Literal, Unit, Bindings0, Bindings1, Goal, Own),
    compile_condition(Unit, Literals, Bindings1, Bindings, Goals, Others),
    append(Own, Others, Notes).

%!  condition_goal(+Unit, +Condition, +Bindings0, -Bindings, -Goal) is det.
%
%   The same as one goal.

condition_goal(Unit, Condition, Bindings0, Bindings, Program:Holds) :-
    Unit = unit(Program, _, _),
    compile_condition(Unit, Condition, Bindings0, Bindings, Goals, _),
    conjunction(Goals, Holds).

%!  conjunction(+Goals, -Safe) is det.

conjunction([], true).
conjunction([goal(_, _, First)|Goals], Safe) :-
    (   Goals == []
    ->  Safe = First
    ;   Safe = (First, Others),
        conjunction(Goals, Others)
    ).

literal(not(Call), Unit, Bindings, Bindings, goal(Site, '$query'(none, not, Written), \+ Safe), []) :-
    literal(Call, Unit, Bindings, _, goal(Site, Written, Safe), _).
literal(done(call(Site, _, Name, Prolog)), unit(Program, _, _), Bindings0, Bindings, Goal, []) :-
    (   takes_formula(Name)
    ->  read_prolog(term, Program, Prolog, Bindings0, Bindings, fragment(Formula, _, _)),
        Arguments = [Formula]
    ;   read_terms(Program, Prolog, Bindings0, Bindings, Arguments)
    ),
    Action =.. [Name|Arguments],
    check_exists(Action, Site, Program),
    (   ( is_update(Action) ; Action == 'exit-module' ; item(_, module(word(_, Name), _, _)) )
    ->  Among = all
    ;   Among = outward
    ),
    Goal = goal(Site, done(Action), sc2eis_goal_testing:done(Among, Action)).
literal(call(Site, Selector, Name, Prolog), Unit, Bindings0, Bindings, Goal, Wanted) :-
    Unit = unit(Program, _, Base),
    (   is_query(Name),
        Prolog \== none
    ->  compile_selector(Program, Selector, Bindings0, Bindings1, Selection),
        read_prolog(term, Program, Prolog, Bindings1, Bindings, Fragment),
        arg(1, Fragment, Query),
        forall(\+ mood(_, Name, _), check_query(Fragment, Program, Bindings1, Bindings)),
        (   Name == percept
        ->  anonymous(Query, Bindings, Unread),
            percept_query(Fragment, Unread, Program, Safe),
            Wanted = []
        ;   query(Name, Selection, Fragment, Program, Base, Safe, Wanted)
        ),
        Written = '$query'(Selection, Name, Query)
    ;   read_terms(Program, Prolog, Bindings0, Bindings, Arguments),
        Written =.. [Name|Arguments],
        other_literal(Written, Site, Unit, Safe, Wanted)
    ),
    Goal = goal(Site, Written, (Safe *-> true ; fail)).     % which keeps a cut local

is_query(Name) :-
    (   memberchk(Name, [bel, goal, 'a-goal', 'goal-a', percept])
    ->  true
    ;   mood(_, Name, _)
    ).

other_literal(true, _, _, true, []) :-
    !.
other_literal(Call, Site, Unit, Safe, [hidden(Own)|Wanted]) :-
    Unit = unit(Program, File, Base),
    Call =.. [Name|Arguments],
    item(File, macro(word(Defined, Name), Prolog, Condition)),
    read_terms(Program, Prolog, [], Bindings, Parameters),
    same_length(Arguments, Parameters),
    !,
    emit([used, Defined]),
    compile_condition(unit(Program, macro(File), Base), Condition, Bindings, All, Goals, Wanted),
    append(Bindings, Own, All),
    conjunction(Goals, Body),
    (   Parameters = Arguments
    ->  Safe = Body
    ;   object(Site, Program, problem(unknown_condition, [Call])),
        Safe = fail
    ).
other_literal(Call, Site, unit(Program, File, _), fail, []) :-
    functor(Call, Name, Arity),
    (   File = macro(Outer),
        item(Outer, macro(word(_, Name), _, _))
    ->  Kind = nested_macro
    ;   sub_atom(Name, 0, _, _, learn)
    ->  Kind = learning
    ;   Kind = unknown_condition
    ),
    object(Site, Program, problem(Kind, [Name/Arity])).

%!  compile_selector(+Program, +Selector, +Bindings0, -Bindings, -Selection) is det.
%
%   Selection is a word such as `allother`, or named(Terms).

compile_selector(Program, Selector, Bindings0, Bindings, Selection) :-
    (   atom(Selector)
    ->  Selection-Bindings = Selector-Bindings0
    ;   read_terms(Program, Selector, Bindings0, Bindings, Terms),
        Selection = named(Terms)
    ).

percept_query(Fragment, Unread, Program, Safe) :-
    fragment_parts(Fragment, Parts),
    maplist(percept_part(Program, Unread), Parts, Goals),
    conjunction(Goals, Safe).

query(Name, Selection, Fragment, Program, _, Safe, []) :-
    mood(_, Name, _),
    !,
    fragment_parts(Fragment, Parts),
    (   exclude(is_test, Parts, [Message|Others])
    ->  Messages = [Message|Others]
    ;   Parts = [First|_],              % which is named as a built-in is
        Messages = [First]
    ),
    maplist(sent_part(Name, Selection, Messages, Program), Parts, Goals),
    conjunction(Goals, Safe).
query(Name, Selection, Fragment, Program, Base, Safe, Wanted) :-
    fragment_goal(Program, Fragment, Believed),
    Fragment = fragment(Query, _, _),
    model_goal(Program, Query, Modelled),
    Call = sc2eis_goal_mental:holds(Name, Holder, query(Query, Program:Believed, Modelled)),
    (   Name-Selection == bel-none
    ->  Safe = Believed
    ;   memberchk(Selection, [none, this])
    ->  Holder-Safe = Base-Call
    ;   Safe = sc2eis_goal_mental:among(Selection, Holder, Call)
    ),
    (   memberchk(Name, [goal, 'a-goal'])
    ->  Wanted = [wanted(Query)]
    ;   Wanted = []
    ).

sent_part(Name, Selection, Messages, Program, Fragment, Goal) :-
    (   member(Same, Messages),
        Same == Fragment
    ->  Fragment = fragment(Message, Layout, Site),
        mood(_, Name, Mood),
        Written =.. [Name, Message],
        note_read(message(Message, Mood, _), Written, [], Layout, place(Program, Site, none)),
        Goal = goal(_, _, sc2eis_goal_messages:sent(Selection, Mood, Message))
    ;   test(Fragment, Goal)
    ).

percept_part(Program, Unread, Fragment, Goal) :-
    Fragment = fragment(Percept, _, _),
    (   percept_goal(Percept, Unread, Safe, Reads)
    ->  forall(member(Name-Positions, Reads), note_positions(Name, Positions)),
        Goal = goal(_, _, Safe)
    ;   is_test(Fragment)
    ->  test(Fragment, Goal)
    ;   Goal = goal(_, _, fail)
    ),
    (   ( var(Percept) ; is_test(Fragment) )
    ->  true
    ;   check_percept(Fragment, Program)
    ).

% A built-in among percepts or messages, where `not` is taken for one only around another.
is_test(fragment(Goal, _, _)) :-
    callable(Goal),
    (   (   Goal = not(Inner)
        ;   Goal = (\+ Inner)
        ;   Goal = (Inner, _)
        ;   Goal = (Inner ; _)
        ;   Goal = (Inner -> _)
        )
    ->  ( subsumes_term(percept(_), Inner) -> true ; is_test(fragment(Inner, _, _)) )
    ;   functor(Goal, Name, Arity),
        functor(General, Name, Arity),
        once((   allowed(Name/Arity, _)
             ;   memberchk(Name, [call, phrase])
             ;   synonym(General, _)
             ;   print_goal(General, _)
             ;   built_in_goal(General, _)
             ))
    ).

% Neither knowledge nor beliefs can be asked there.
test(Fragment, goal(_, _, Safe)) :-
    fragment_goal(sc2eis_goal_bare, Fragment, Safe).

:- assertz(feature(sc2eis_goal_bare, plain)).
