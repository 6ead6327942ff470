:- module(sc2eis_checks,
          [ check_bot/0
          ]).
:- use_module(library(lists), [member/2, subset/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../layout').
:- use_module('../lint', [reached/2]).
:- use_module('../named_arguments', [by_position/3, has_names/1]).
:- use_module('../programs', [dialect/2, feature/2, library_file/1]).
:- use_module('../vocabulary', [percept/3]).
:- use_module(builders).
:- use_module(clauses).
:- use_module(exchanges).
:- use_module(own_names).
:- use_module(writers).

/** <module> Goes through a bot's programs, once all have been loaded without an error
*/

%!  check_bot is det.
%
%   Emits the mentions that whole_bot.py judges.

check_bot :-
    note_writes,
    forall(dialect(Program, prolog), check_program(Program)),
    check_builders,
    report_exchanges,
    forget_clauses.

check_program(Program) :-
    check_tables(Program),
    forall(extends_library(Program, Own, At, Subjects), mention(Own, At, extends, Subjects)),
    reached(Program, Reached),
    note_definitions(Program, Reached),
    forall(( written(Head, Program, Body, Bindings, Whole, File),
             functor(Head, Name, Arity),
             Place = place(Program, File, Name/Arity),
             (   library_file(File)
             ->  memberchk(Name/Arity, Reached),
                 Check = check_library_goal
             ;   Check = check_goal
             ),
             argument_layout(Whole, 2, Layout),
             goal_in(Body, Layout, Place, Goal, Where)
           ),
           call(Check, Goal, Bindings, Where, Place)).

note_definitions(Program, Reached) :-
    forall(( distinct(Name/Arity-File,
                      ( written(Head, Program, _, _, Layout, File), functor(Head, Name, Arity) )),
             \+ library_file(File),
             (   ( memberchk(Name/Arity, Reached) ; feature(Program, opaque) )
             ->  Kind = called
             ;   Kind = uncalled
             )
           ),
           mention(Layout, place(Program, File, none), Kind, [Name, Arity])).

% The host knows whether the library offers it, or leaves it to the program.
extends_library(Program, Layout, place(Program, File, none), [Name, Arity]) :-
    distinct(Name/Arity,
             ( library_file(Library),
               written(Theirs, Program, _, _, _, Library),
               functor(Theirs, Name, Arity)
             )),
    functor(Head, Name, Arity),
    once(( written(Head, Program, _, _, Layout, File), \+ library_file(File) )).

% A library may read what is optional, and may serve any race and any kind of entity.
check_library_goal(Goal, Bindings, in(Layout, Around), Place) :-
    forall(( Goal = given(Read),
             reads(Read, Exchange),
             subset(Around, [',', once, closest, closestTo])
           ),
           note_read(Exchange, Read, Bindings, Layout, Place)).

check_goal(unknown, _, _, _).
check_goal(own(Goal), _, in(Layout, _), Place) :-
    functor(Goal, Name, Arity),
    forall(hides_percept(Goal, Place), mention(Layout, Place, hidden, [Name, Arity])).
check_goal(given(Goal), Bindings, in(Layout, _), Place) :-
    forall(reads(Goal, Exchange), note_read(Exchange, Goal, Bindings, Layout, Place)),
    forall(notable(Goal, Kind, Subjects), mention(Layout, Place, Kind, Subjects)).

% Goal has a percept's names, and the program's own predicate shows no sign of taking any.
hides_percept(Goal, place(Program, _, _)) :-
    has_names(Goal),
    catch(by_position(Goal, _, _), problem(_, _), fail),
    functor(Goal, Name, Arity),
    \+ ( written(Head, Program, Body, _, _, _),
         ( Fact = Head ; changes(Body, Fact) ),
         has_names(Fact),
         functor(Fact, Name, Arity)
       ).

reads(posted(Key, Value),   key(Key, Value)).
reads(taken(Key, Value),    key(Key, Value)).
reads(take(Key),            key(Key, _)).
reads(received(_, Message), message(Message, _, _)).

notable(Goal, needs_unit, [Name/Arity]) :-
    functor(Goal, Name, Arity),
    (   memberchk(Name/Arity, [position/2, distanceTo/3, closest/3, condition/1])
    ->  true
    ;   percept(Scope, Goal, _),
        Scope \== global,
        \+ memberchk(Name, [self, actionFailed])
    ).
notable(Goal, own_name, [Name]) :-
    names_own(Goal, Name),
    atom(Name).
notable(ownRace(_), any_race, []).
notable(Goal, whole_list, [List, Sort, First]) :-
    percept(_, Goal, Arguments),
    member(List-list(Sort), Arguments),
    memberchk(Sort, [upgrade, condition]),
    ground(List),
    List = [First|_].
