:- module(sc2eis_goal_percepts,
          [ percept_goal/4,             % ?Percept, +Unread, -Goal, -Reads
            any_percept/1,              % ?Percept
            percept_problem/2,          % +Percept, -Problem
            conversion/5,               % +Raw, +Arguments, +Term, +Unread, -Convert
            mode/2,                     % +Name, -Mode
            spelt/2,                    % ?Atom, ?Name
            is_name/1                   % ?Sort
          ]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3, maplist/5]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [contains_var/2]).
:- use_module('../../compiler/programs', [feature/2, seal/1]).
:- use_module('../../compiler/reads', [note_positions/2]).
:- use_module('../../compiler/vocabulary').
:- use_module('../../runtime/dialects', []).
:- use_module('../../runtime/sleeping').
:- use_module('../../runtime/state/percept_readers').
:- use_module(mind).
:- use_module(time, []).

/** <module> Percepts and knowledge as the Brood War connector gave them
*/

% The host asserts the tables of brood_war/meanings.py.
:- dynamic hidden/2, included/2, no_next_order/1, old_order/3, listed_meaning/3.

%!  spelt(?Atom, ?Name) is nondet.
%
%   GOAL programs say Name for Atom.

%!  is_name(?Sort) is nondet.

%!  mode(+Name, -Mode) is semidet.
%
%   The percept is sent `once`, or on `change`. Any other holds while it is true.

:- dynamic spelt/2, is_name/1, mode/2.

%!  percept_goal(?Percept, +Unread:list, -Goal, -Reads:list(pair)) is semidet.
%
%   Goal holds if the running agent has Percept in this cycle. Fails if there is no such percept.
%   Nothing reads the variables in Unread. Each of Reads is Name-Positions, as note_positions/2
%   takes them.

percept_goal(Percept, _, sc2eis_goal_percepts:any_percept(Percept), [any-[]]) :-
    var(Percept),
    !.
percept_goal(timer(Name, Elapsed), _, sc2eis_goal_time:ticked(Name, Elapsed), []) :-
    !.
percept_goal(queueSize(N), _, sc2eis_goal_percepts:queue_size(N), [queueSize-[1], larvae-[1]]) :-
    !.
percept_goal(Percept, Unread, Goal, Reads) :-
    callable(Percept),
    single_goal(Percept, Unread, Own, OwnReads),
    functor(Percept, Name, Arity),
    functor(Whole, Name, Arity),
    (   included(Whole, Other)
    ->  single_goal(Other, [], More, OtherReads),
        Goal = sc2eis_goal_percepts:(Own ; Percept = Whole, More),
        Reads = [OwnReads, OtherReads]
    ;   Goal-Reads = (sc2eis_goal_percepts:Own)-[OwnReads]
    ).

single_goal(Percept, Unread, (Shown, Read, Convert), Name-Positions) :-
    functor(Percept, Name, Arity),
    functor(Raw, Name, Arity),
    percept(Scope, Raw, Arguments),
    !,
    (   mode(Name, Mode)
    ->  topic(Name, Bit),
        Shown = is_news(Mode, Bit)
    ;   keyed(Name),
        Arguments = [Key-typeOrGroup|_],
        arg(1, Percept, Given),
        \+ is_unread(Given, Unread)
    ->  Shown = key_named(Given, Key)
    ;   Shown = true
    ),
    reader(Scope, Raw, optional, Read),
    conversion(Raw, Arguments, Percept, Unread, Convert),
    findall(N,
            ( arg(N, Raw, Value),
              \+ ( Mode \== change, is_unread(Value, Unread), \+ contains_var(Value, Convert) )
            ),
            Positions).

is_unread(Value, Unread) :-
    member(Variable, Unread),
    Variable == Value,
    !.

%!  any_percept(?Percept) is nondet.

any_percept(Percept) :-
    (   nonvar(Percept)
    ->  true
    ;   Percept = timer(_, _)
    ;   percept(_, Percept, _)
    ),
    percept_goal(Percept, [], Goal, _),
    call(Goal).

% A key that is given spares the spelling of all the others.
key_named(Name, Key) :-
    (   \+ atom(Name)
    ->  true
    ;   spelt(Key, Name),
        word(typeOrGroup, Key)
    ->  true
    ;   Key = Name
    ).

% A cycle with news is followed by one without, which may go another way.
is_news(Mode, Bit) :-
    current(agent, Agent),
    fields(agent, Agent, [own=Mind]),
    fields(mind, Mind, [news=News]),
    (   News == -1
    ->  true
    ;   Mode == change,
        (   News /\ Bit =\= 0
        ->  stay_awake(Agent)
        ;   await(Agent, Bit),
            fail
        )
    ).

queue_size(N) :-
    current(agent, Agent),
    local_facts(Agent, larvae, Facts),
    (   Facts = [larvae(Larvae)]
    ->  topic(larvae, Bit),
        is_news(change, Bit),
        N = Larvae
    ;   topic(queueSize, Bit),
        is_news(change, Bit),
        local_facts(Agent, queueSize, [queueSize(N)])
    ).

%!  conversion(+Raw, +Arguments:list, +Term, +Unread:list, -Convert) is det.
%
%   Convert, a goal of this module, makes the Term that a GOAL program sees of Raw.

conversion(Raw, Arguments, Term, Unread, Convert) :-
    (   old_meaning(Raw, Meant, Goal)
    ->  Convert = (Goal, Spell)
    ;   Meant-Convert = Raw-Spell
    ),
    Meant =.. [_|Values],
    Term =.. [_|Shown],
    maplist(spelling(Unread), Arguments, Values, Shown, Goals),
    foldl(and, Goals, true, Spell).

spelling(Unread, Raw-Sort, Value, Shown, Goal) :-
    (   is_unread(Shown, Unread)
    ->  Value-Goal = Shown-true
    ;   Value == Raw,
        ( is_name(Sort) ; Sort = list(Inner), is_name(Inner) ; Sort == action )
    ->  Goal = shown_as(Value, Shown)
    ;   Value == Raw
    ->  Value-Goal = Shown-true
    ;   Goal = (Value = Shown)
    ).

and(Goal, Before, Both) :-
    (   Goal == true
    ->  Both = Before
    ;   Both = (Before, Goal)
    ).

shown_as(Value, Shown) :-
    (   atom(Value),
        spelt(Value, Name)
    ->  Shown = Name
    ;   is_list(Value)
    ->  maplist(shown_as, Value, Shown)
    ;   compound(Value)
    ->  Value =.. [Verb|Arguments],
        shown_as(Arguments, Names),
        Shown =.. [Verb|Names]
    ;   Shown = Value
    ).

% old_meaning(Raw, Meant, Goal)
old_meaning(self(Id, Type), self(Id, Type), word(unitType, Type)).
old_meaning(costs(Name, M, G, Extra, Time, Needs), costs(Name, M, G, E, Time, Needs),
            ( word(unitType, Name) -> E is 2 * Extra ; E = Extra )).
old_meaning(order(First, Id, X, Y, R, Next), order(Primary, Id, X, Y, R, Secondary),
            ( order_name(First, Id, Primary),
              ( Next == none -> no_next_order(Secondary) ; order_name(Next, -1, Secondary) )
            )).
old_meaning(Raw, Meant, Goal) :-
    listed_meaning(Raw, Meant, Goal).

:- dynamic is_hidden/2.                 % Percept, Type

sc2eis_dialects:begin_game :-
    forall(( hidden(Percept, Traits), has_trait(Type, Traits) ), assertz(is_hidden(Percept, Type))),
    maplist(seal, [is_hidden(_, _), old_order(_, _, _), spelt(_, _)]).

has_trait(Type, Wanted) :-
    sc2eis_facts:stats(Type, _, _, _, _, Traits),
    once(( member(Trait, Wanted), memberchk(Trait, Traits) )).

order_name(Order, Target, Name) :-
    (   old_order(Order, When, Old),
        is_case(When, Target)
    ->  Name = Old
    ;   shown_as(Order, Name)
    ).

is_case(always, _).
is_case(atUnit, Target) :-
    Target \== -1.
is_case(onGas, _) :-
    mines_gas.

% A gas building is an entity, and a mineral field is not.
mines_gas :-
    stay_awake,
    fields(agent, [readiness=Readiness]),
    fields(readiness, Readiness, [source=Source]),
    entity_agents(Source, [_|_]).

sc2eis_dialects:special_goal(Program, Goal, Call) :-
    (   feature(Program, ontology),
        knowledge_goal(Goal, Call)
    ->  true
    ;   Program-Goal = sc2eis_goal_bare-percept(Percept)
    ->  inner_percept(Percept, Call)
    ;   functor(Goal, Name, 1),
        memberchk(Name, [assert, asserta, assertz, retract, retractall, throw]),
        throw(problem(forbidden, [Name/1]))
    ).

% GOAL keeps percepts as percept/1 facts, which a built-in inside percept(...) may ask for.
inner_percept(Percept, Goal) :-
    (   percept_goal(Percept, [], Goal, Reads)
    ->  forall(member(Name-Positions, Reads), note_positions(Name, Positions))
    ;   Goal = fail
    ).

% For `use sc2 as knowledge`. A name that is given narrows the search.
knowledge_goal(Fact, sc2eis_goal_percepts:(narrow(Name, Atom), sc2eis_facts:Raw, Convert)) :-
    functor(Fact, Functor, Arity),
    functor(Raw, Functor, Arity),
    declared(knowledge, Raw, _, Arguments),
    arg(1, Fact, Name),
    arg(1, Raw, Atom),
    conversion(Raw, Arguments, Fact, [], Convert).

narrow(Name, Atom) :-
    (   var(Name)
    ->  true
    ;   spelt(Atom, Name)
    ).

%!  percept_problem(+Percept, -Problem) is nondet.
%
%   Why Percept can never hold.

percept_problem(Percept, Problem) :-
    (   \+ callable(Percept)
    ->  Problem = problem(not_a_goal, [Percept])
    ;   Percept = timer(_, _)
    ->  fail
    ;   functor(Percept, Name, Arity),
        (   \+ \+ percept_goal(Percept, [], _, _)
        ->  declared(_, Percept, _, Arguments),
            member(Atom-Sort, Arguments),
            is_name(Sort),
            atom(Atom),
            sub_atom(Atom, 0, 1, _, First),
            char_type(First, lower(_)),
            \+ ( word(typeOrGroup, Atom), \+ spelt(Atom, _) ),
            Problem = problem(misspelt, [Atom])
        ;   findall(Known/Count,
                    ( percept(_, Term, _),
                      functor(Term, Known, Count)
                    ),
                    Choices),
            Problem = problem(unknown_percept, [Name/Arity, choices(Choices)])
        )
    ).
