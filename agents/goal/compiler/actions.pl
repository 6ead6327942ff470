:- module(sc2eis_goal_actions,
          [ compile_actions/7,          % +Unit, +Calls, +Scope, +Context, -Result, -Safe, -Written
            ground_test/2,              % +Terms, -Goal
            precondition/2,             % +Safe, -Goals
            compile_specification/3     % +Program, +File, +Action
          ]).
:- use_module(library(apply), [convlist/3, exclude/3, foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../../compiler/checks/exchanges', [note_write/5]).
:- use_module('../../compiler/programs', [add_code/1, feature/2]).
:- use_module('../../compiler/reads', [note_positions/2, note_reads/2]).
:- use_module('../../compiler/vocabulary', [declared/4]).
:- use_module('../../runtime/reports', [emit/1]).
:- use_module('../../runtime/state/belief_store', [known_belief/2]).
:- use_module('../runtime/environment', [environment_goal/3]).
:- use_module('../runtime/mental', [split_update/4]).
:- use_module('../runtime/messages', [mood/3]).
:- use_module('../runtime/models', [model_goal/3]).
:- use_module('../runtime/testing', []).
:- use_module(checks).
:- use_module(conditions, [compile_selector/5]).
:- use_module(definitions).
:- use_module(source).

/** <module> Compiles GOAL's actions and their specifications

A Result is `idle`, `acted` or `exit`. An action compiles to one of
sure(Goal), guarded(Precondition, Goal), module(Goal, Result) and `exit`.
*/

%!  compile_actions(+Unit, +Calls, +Scope, +Context, -Result, -Safe, -Written) is det.
%
%   Scope is scope(Bindings, Wanted), as the rule's condition leaves them. Written lists the
%   actions that go to the game.

compile_actions(Unit, Calls, Scope, Context, Result, Safe, Written) :-
    maplist(action(Unit, Scope, Context), Calls, Actions),
    convlist(game_action, Actions, Written),
    Unit = unit(Program, _, _),
    chain(Actions, Program, Context, idle, Result, Safe).

%!  precondition(+Safe, -Goals:list) is det.
%
%   Goals test the precondition of the first action in Safe, for whoever asks why a rule does not fire.

precondition(Safe, Goals) :-
    (   subsumes_term(((_, '$action'(_, _, _)) -> _ ; _), Safe)
    ->  Safe = ((_, '$action'(File, Call, Site)) -> _ ; _),
        Goals = [goal(Site, precondition(Call), '$precondition'(File, Call))]
    ;   Goals = []
    ).

game_action(Call-guarded((_, Guard), _), Call) :-
    Guard = '$action'(_, _, _),
    functor(Call, Name, Arity),
    functor(General, Name, Arity),
    declared(action, General, _, _).

chain([], _, _, SoFar, Result, Result = SoFar).
chain([Written-Action|Actions], Program, Context, SoFar, Result, Safe) :-
    (   feature(Program, tested)
    ->  action_kind(Written, Action, Kind),
        Done = sc2eis_goal_testing:performed(Kind, Written, Context)
    ;   Done = true
    ),
    link(Action, Done, SoFar, Next, Result, Others, Safe),
    chain(Actions, Program, Context, Next, Result, Others).

action_kind(Written, Action, Kind) :-
    (   Action = guarded((_, '$action'(_, _, _)), _)
    ->  Kind = specified
    ;   Action = sure(_),
        \+ is_update(Written)
    ->  Kind = built_in
    ;   Kind = mental
    ).

link(sure(Goal), Done, _, acted, _, Others, (Goal, Done, Others)).
link(guarded(Guard, Goal), Done, SoFar, Next, Result, Others, (Guard -> Safe ; Result = SoFar)) :-
    link(sure(Goal), Done, SoFar, Next, Result, Others, Safe).
link(module(Goal, Own), Done, SoFar, Next, _, Others,
     (Goal, Done, ( Own == acted -> Next = acted ; Next = SoFar ), Others)).
link(exit, Done, SoFar, SoFar, Result, _, (Done, Result = exit)).

action(Unit, scope(Bindings0, Wanted), Context, call(Site, Selector, Name, Prolog), Written-Action) :-
    Unit = unit(Program, _, _),
    compile_selector(Program, Selector, Bindings0, Bindings1, Selection),
    (   takes_formula(Name),
        Prolog \== none
    ->  read_prolog(term, Program, Prolog, Bindings1, Bindings, Fragment),
        arg(1, Fragment, Formula),
        Written =.. [Name, Formula],
        mental_action(Name, Selection, Fragment, Unit, Site, Action0)
    ;   read_terms(Program, Prolog, Bindings1, Bindings, Arguments),
        Written =.. [Name|Arguments],
        check_action(Written, Site, Program),
        named_action(Written, Site, Unit, Wanted, Context, Action0)
    ),
    (   mood(Name, _, interrogative)
    ->  Closed = Selection
    ;   Closed = Selection-Written
    ),
    check_bound(Closed, Bindings0, Bindings, Site, Program),
    term_variables(Closed, Variables),
    ground_test(Variables, IsGround),
    (   Action0 = guarded('$action'(File, _, _), _)
    ->  Applies = '$precondition'(File, Written)
    ;   Applies = true
    ),
    Check = ( nb_linkval(sc2eis_site, Site),
              ( IsGround -> true ; Applies, throw(problem(unground, [Written])) )
            ),
    checked_first(Action0, Check, Action).

%!  ground_test(+Terms:list, -Goal) is det.
%
%   Goal holds if Terms are ground by then. Most are atomic, which takes no call to see.

ground_test([], true).
ground_test([Term|Terms], (( atomic(Term) -> true ; ground(Term) ), Others)) :-
    ground_test(Terms, Others).

checked_first(sure(Goal), Check, sure((Check, Goal))).
checked_first(guarded(Guard, Goal), Check, guarded((Check, Guard), Goal)).
checked_first(module(Goal, Result), Check, module((Check, Goal), Result)).
checked_first(exit, _, exit).

check_bound(Term, Bound, Bindings, Site, Program) :-
    term_variables(Term, Variables),
    term_variables(Bound, Known),
    exclude(is_among(Known), Variables, Free),
    forall(member(Variable, Free),
           (   member(Name=Same, Bindings),
               Same == Variable
           ->  object(Site, Program, problem(unbound_variable, [Name]))
           ;   object(Site, Program, problem(unbound_variable, ['_']))
           )).

is_among(Variables, Variable) :-
    member(Same, Variables),
    Same == Variable.

mental_action(Name, _, Fragment, _, _, sure(Goal)) :-
    takes_several(Name, _, _),
    !,
    fragment_parts(Fragment, Parts),
    foldl(and_with(Name), Parts, true, Goal).
mental_action(Name, Selection, fragment(Message, _, _), unit(Program, _, _), Site, Action) :-
    mood(Name, _, Mood),
    !,
    forall(Selection == none, object(Site, Program, problem(no_receiver, []))),
    Written =.. [Name, Message],
    note_write(message(Message, Mood, _), Written, [], 0-0, place(Program, Site, none)),
    Action = sure(sc2eis_goal_messages:send(Selection, Mood, Message)).
mental_action(Name, Selection, Fragment, unit(Program, _, Base), _, Action) :-
    change(Name, Fragment, Program, Holder, Change),
    (   memberchk(Selection, [none, this])
    ->  (   memberchk(Name, [insert, delete]),
            own_update(Name, Fragment, Program, Goal)
        ->  Action = sure(Goal)
        ;   Holder-Action = Base-guarded(Change, true)
        )
    ;   Action = guarded(sc2eis_goal_mental:for_each(Selection, Holder, Change), true)
    ).

and_with(Name, fragment(Term, _, _), Before, (Before, Goal)) :-
    takes_several(Name, Term, Goal),
    forall(( Name == log, \+ Term \= pb ), note_positions(any, [])).

change(Name, Fragment, Program, Holder, sc2eis_goal_mental:Change) :-
    Fragment = fragment(Formula, _, _),
    (   memberchk(Name, [insert, delete])
    ->  Change = update(Name, Holder, Formula)
    ;   fragment_goal(Program, Fragment, Believed),
        model_goal(Program, Formula, Modelled),
        Change =.. [Name, Holder, query(Formula, Program:Believed, Modelled)]
    ).

% Most updates name their beliefs in the text, and need no look-up at run time.
own_update(Name, fragment(Formula, _, _), Program, (Deletions, Additions, Drop)) :-
    split_update(Name, Formula, Deleted, Added),
    each_belief(Deleted, Program, delete_stored, Deletions),
    each_belief(Added, Program, insert_stored, Additions),
    (   feature(Program, adopts)
    ->  Drop = sc2eis_belief_store:drop_achieved_goals
    ;   Drop = true
    ).

each_belief([], _, _, true).
each_belief([Fact|Facts], Program, Operation, (sc2eis_belief_store:Change, Others)) :-
    known_belief(Fact, Program),
    Change =.. [Operation, Fact],
    each_belief(Facts, Program, Operation, Others).

named_action('exit-module', _, _, _, _, exit) :-
    !.
named_action(Call, Site, unit(Program, File, _), Wanted, Context, Action) :-
    functor(Call, Name, Arity),
    functor(General, Name, Arity),
    (   (   uses(File, module, Module, Use)
        ;   Module-Use = File-none
        ),
        module_head(Program, Module, General)
    ->  emit([used, Use]),
        Call =.. [_|Arguments],
        module_call(Module, Arguments, Wanted, Context, Result, Run),
        Action = module(Run, Result)
    ;   uses(File, actionspec, Specifications, _),
        specified(Program, Specifications, General, _)
    ->  forall(specified(Program, Specifications, General, Defined), emit([used, Defined])),
        Action = guarded('$action'(Specifications, Call, Site), true)
    ;   built_in(Call, Goal)
    ->  Action = sure(Goal)
    ;   findall(Known, known_action(Program, File, Known), Choices),
        (   sub_atom(Name, 0, _, _, learn)
        ->  Problem = problem(learning, [Name])
        ;   Problem = problem(unspecified_action, [Name/Arity, choices(Choices)])
        ),
        object(Site, Program, Problem),
        Action = sure(true)
    ).

%!  compile_specification(+Program, +File, +Action) is det.
%
%   Adds a clause that does the action, and fails if its precondition does.

compile_specification(Program, File, action(word(Site, Name), Prolog, Kind, Pre, Posts)) :-
    read_terms(Program, Prolog, [], Given, Parameters),
    Head =.. [Name|Parameters],
    length(Parameters, Arity),
    object(Site, Program, problem(defined, [Name/Arity])),
    read_prolog(term, Program, Pre, Given, Bound, Precondition),
    fragment_goal(Program, Precondition, Guard),
    check_query(Precondition, Program, Given, Bound),
    forall(( member(word(At, Word)-_, Posts), Word \== post ),
           object(At, Program, problem(planning, [Word]))),
    Posts = [word(PostSite, _)-Post|_],
    read_prolog(term, Program, Post, Bound, Bindings, Postcondition),
    arg(1, Postcondition, Formula),
    check_bound(Formula, Bound, Bindings, PostSite, Program),
    (   own_update(insert, Postcondition, Program, Update)
    ->  true
    ;   Update = sc2eis_goal_mental:update(insert, top, Formula)
    ),
    effect(Kind, Head, Site, Program, Caller, Effect),
    assertz(Program:('$precondition'(File, Head) :- Guard)),
    add_code(Program:('$action'(File, Head, Caller) :- (Guard -> Effect, Update))).

effect(Kind, Head, Site, Program, Caller, Effect) :-
    (   Kind = word(_, internal)
    ->  Effect = true
    ;   environment_goal(Head, Caller, Effect),
        forall(( Kind = word(At, Word), Word \== external ),
               object(At, Program, problem(bad_option, [Word, choices([internal, external])]))),
        functor(Head, Name, Arity),
        functor(General, Name, Arity),
        forall(\+ declared(action, General, _, _),
               object(Site, Program, problem(foreign_action, [Name/Arity]))),
        forall(Name == ability, note_reads(condition(_), Site))
    ).
