% What each of the judge's agents runs. An agent follows one objective, so that each has limits of
% its own. The judge adds the scenario's rules, and these for each objective:
%
%   judge_objective(Agent, Mode, After, Lasting, Condition), with times in loops
%   judge_holds(Agent) :- Condition.
%
% What the bot did arrives as messages, and its own text as atoms within them.

:- dynamic judge_loss/2, judge_kill/2, judge_since/1.

%!  have(+Kind, -N) is det.
%
%   How many finished own units there are of a type or group.

have(Kind, N) :-
    aggregate_all(count, (own(_, Type, _, _), once(isA(Type, Kind))), N).

%!  losses(+Kind, -N) is det.
%
%   How many own units of a type or group have died so far.

losses(Kind, N) :-
    aggregate_all(count, (judge_loss(_, Type), once(isA(Type, Kind))), N).

%!  kills(+Kind, -N) is det.
%
%   How many enemy units of a type or group have been seen to die so far.

kills(Kind, N) :-
    aggregate_all(count, (judge_kill(_, Type), once(isA(Type, Kind))), N).

%!  doing(?Id, ?Order) is nondet.
%
%   The present order of an own unit, such as `gather`, or `none`.

doing(Id, Order) :-
    received(_, doing(Id, Order)).

%!  vitality(?Id, ?Percent) is nondet.
%
%   The health and shield of an own unit.

vitality(Id, Percent) :-
    received(_, vitality(Id, Percent)).

%!  did(?Id, ?Action) is nondet.
%
%   For one frame: the connector has accepted an entity's action.

did(Id, Action) :-
    received(_, did(Id, Action)).

%!  refused(?Id, ?Action, ?Reason) is nondet.
%
%   For one frame: an entity's action has failed.

refused(Id, Action, Reason) :-
    received(_, refused(Id, Action, Reason)).

%!  sent(?From, ?To, ?Message) is nondet.
%
%   For one frame: an entity has sent a message to an id or an address.

sent(From, To, Message) :-
    received(_, sent(From, To, Text)),
    judge_term(Text, Term),
    (   Term = sent(_, _, _, Content)   % GOAL's envelope
    ->  Message = Content
    ;   Message = Term
    ).

%!  posts(?Key, ?Value) is nondet.
%
%   For one frame: an entity has posted a value.

posts(Key, Value) :-
    received(_, posts(KeyText, ValueText)),
    judge_term(KeyText, Key),
    judge_term(ValueText, Value).

judge_term(Text, Term) :-
    catch(term_to_atom(Read, Text), _, fail),
    ground(Read),
    Term = Read.

event :- died(Id, Type), insert(judge_loss(Id, Type)).
event :- killed(Id, Type), insert(judge_kill(Id, Type)).

% The judge calls this after the scenario's own event rules. The post `decided` settles the
% objective, and `showing` says that a later error is not the condition's.
judge_frame :-
    self(Id, Me),
    judge_objective(Me, Mode, After, Lasting, Condition),
    gameframe(Loop),
    (   Loop >= After,
        judge_decisive(Mode, Me)
    ->  (   judge_since(Since)
        ->  true
        ;   Since = Loop,
            insert(judge_since(Loop))
        ),
        Loop - Since >= Lasting,
        post(Id, decided),
        ignore(judge_show(Condition))
    ;   delete(judge_since(_)),
        fail
    ),
    !.
judge_frame :-
    received(_, judge_last),
    self(Id, Me),
    judge_objective(Me, eventually, _, _, Condition),
    post(Id, showing),
    judge_show(Condition).

judge_decisive(eventually, Me) :- judge_holds(Me).
judge_decisive(never, Me) :- judge_holds(Me).
judge_decisive(always, Me) :- \+ judge_holds(Me).

% Prints a solution, or else the goals up to the first that fails, with their values.
judge_show(Condition) :-
    catch(( call(Condition) -> Shown = Condition ; judge_failing(Condition, Shown) ), _, fail),
    term_variables(Shown, Unbound),
    maplist(=('$VAR'('_')), Unbound),
    writeq(Shown).

judge_failing((First, Others), Shown) :-
    !,
    (   call(First)
    ->  Shown = (First, Rest),
        judge_failing(Others, Rest)
    ;   Shown = First
    ).
judge_failing(Goal, Goal).
