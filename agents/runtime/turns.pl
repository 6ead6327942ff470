:- module(sc2eis_turns,
          [ new_round/2,                % +Stock, +Readiness
            revise/1,                   % +Capability
            forget_entity/1,            % +Id
            release/1,                  % +Id
            withhold/2,                 % +Id, +Product
            try_actions/3,              % +Id, +Actions, -Verdict
            are_possible/2,             % +Id, +Actions
            verdict/3,                  % +Id, +Actions, -Verdict
            request/4,                  % +Action, -Queued, -Verb, -Product
            adjusted/1                  % ?Percept
          ]).
:- use_module(library(apply), [foldl/4, maplist/2]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2, subtract/3]).

/** <module> Taking turns: what is possible, given what the agents before have chosen

The terms capability/13, stock/6 and readiness/15 are the contract's messages of those names. The
connector is the authority, so whatever is not known to be impossible counts as possible.
*/

:- dynamic
    capability/13,
    stock/6,
    readiness/15,
    reserved/4,                         % Product, Minerals, Gas, Id
    % These hold for one round:
    spent/3,                            % Minerals, Gas, Supply
    begun/1,                            % Upgrade
    counted/2,                          % Kind, Change
    harvested/2.                        % Source, Change

spent(0, 0, 0).

%!  new_round(+Stock:list, +Readiness:list) is det.
%
%   Starts a frame. The lists hold what has changed.

new_round(Stock, Readiness) :-
    forall(member(New, Stock),
           ( retractall(stock(_, _, _, _, _, _)),
             assertz(New)
           )),
    forall(member(New, Readiness),
           ( arg(1, New, Id),
             retractall(readiness(Id, _, _, _, _, _, _, _, _, _, _, _, _, _, _)),
             assertz(New)
           )),
    set_spent(0, 0, 0),
    maplist(retractall, [begun(_), counted(_, _), harvested(_, _)]).

set_spent(Minerals, Gas, Supply) :-
    (   spent(Minerals, Gas, Supply)
    ->  true
    ;   retractall(spent(_, _, _)),
        assertz(spent(Minerals, Gas, Supply))
    ).

%!  revise(+Capability) is det.

revise(Capability) :-
    Capability = capability(_, Form, Verb, Product, _, _, _, _, _, _, _, _, _),
    retractall(capability(_, Form, Verb, Product, _, _, _, _, _, _, _, _, _)),
    assertz(Capability).

%!  forget_entity(+Id) is det.

forget_entity(Id) :-
    retractall(readiness(Id, _, _, _, _, _, _, _, _, _, _, _, _, _, _)),
    release(Id).

%!  withhold(+Id, +Product) is semidet.
%
%   Keeps the cost of Product from other purchases until release/1. Fails if nothing makes it.

withhold(Id, Product) :-
    once(capability(_, _, _, Product, Minerals, Gas, _, _, _, _, _, _, _)),
    (   reserved(Product, _, _, Id)
    ->  true
    ;   assertz(reserved(Product, Minerals, Gas, Id))
    ).

%!  release(+Id) is det.

release(Id) :-
    (   reserved(_, _, _, Id)
    ->  retractall(reserved(_, _, _, Id))
    ;   true
    ).

% However many agents reserve a product, they are saving for one.
withheld(Bought, Minerals, Gas) :-
    findall(Product-M-G, (reserved(Product, M, G, _), \+ memberchk(Product, Bought)), All),
    sort(All, Each),
    aggregate_all(sum(M)-sum(G), member(_-M-G, Each), Minerals-Gas).

%!  adjusted(?Percept) is nondet.
%
%   Percept is read through this module, which adds what has been chosen in this round.

adjusted(resources(_, _, _, _)).
adjusted(count(_, _)).
adjusted(harvesters(_, _, _)).

resources(Minerals, Gas, Used, Total) :-
    sc2eis_facts:resources(Minerals0, Gas0, Used0, Total),
    spent(M, G, S),
    Minerals is Minerals0 - M,
    Gas is Gas0 - G,
    Used is Used0 + S.

count(Kind, N) :-
    sc2eis_facts:each_key(count, Kind),
    sc2eis_facts:count(Kind, N0),
    (   counted(Kind, Change)
    ->  N is N0 + Change
    ;   N = N0
    ).

harvesters(Source, Assigned, Wanted) :-
    sc2eis_facts:each_key(harvesters, Source),
    sc2eis_facts:harvesters(Source, Assigned0, Wanted),
    (   harvested(Source, Change)
    ->  Assigned is Assigned0 + Change
    ;   Assigned = Assigned0
    ).

%!  try_actions(+Id, +Actions:list, -Verdict) is det.
%
%   If all of Actions are possible in order, Verdict is `possible` and they count for the agents
%   that come after. If not, it is impossible(Action, Reason).

try_actions(Id, [Action], possible) :-
    % Most actions take nothing, and are of a unit that is doing nothing that others count on.
    readiness(Id, Form, '', _, _, _, _, _, _, -1, '', _, _, _, _),
    functor(Action, Verb, _),
    Verb \== gather,
    capability(_, Form, Verb, '', 0, 0, 0, 0, [], '', none, [], _),
    !.
try_actions(Id, Actions, Verdict) :-
    (   outcome(Id, Actions, Source, End)
    ->  (   End = impossible(_, _)
        ->  Verdict = End
        ;   commit(Source, End),
            Verdict = possible
        )
    ;   Verdict = possible
    ).

%!  are_possible(+Id, +Actions:list) is semidet.
%
%   The same test, with nothing counted. It also fails for what only another type of unit can do,
%   which try_actions/3 leaves to the connector to report.

are_possible(Id, Actions) :-
    \+ ( member(Action, Actions),
         request(Action, _, Verb, Product),
         once(capability(_, _, Verb, _, _, _, _, _, _, _, _, _, _)),
         \+ ( readiness(Id, Form, _, _, _, _, _, _, _, _, _, _, _, _, _),
              capability(_, Form, Verb, Product, _, _, _, _, _, _, _, _, _)
            )
       ),
    \+ verdict(Id, Actions, _).

%!  verdict(+Id, +Actions:list, -Verdict) is semidet.
%
%   Verdict is impossible(Action, Reason). Fails if try_actions/3 would take the actions.

verdict(Id, Actions, Verdict) :-
    outcome(Id, Actions, _, End),
    End = impossible(_, _),
    Verdict = End.

% Fails for a manager, of which nothing is known.
outcome(Id, Actions, Source, End) :-
    readiness(Id, Form, Hindrance, Energy, Lines, Queue, Limit, Larvae, Addon, Source, Building, _, _, _, _),
    spent(Minerals, Gas, Supply),
    Start = plan(cost(Minerals, Gas, Supply), use(Energy, Queue, Larvae), Source, Building, []),
    foldl(step(unit(Form, Hindrance, Lines, Limit, Addon)), Actions, Start, End),
    !.

step(_, _, impossible(Action, Reason), impossible(Action, Reason)) :-
    !.
step(Unit, Action, Plan0, Plan) :-
    Unit = unit(Form, _, _, _, _),
    request(Action, Queued, Verb, Product),
    (   is_repeat(Action, Plan0)
    ->  Plan = Plan0
    ;   capability(_, Form, Verb, Product, M, G, S, Energy, Needs, Addon, Slot, Counts, _)
    ->  Task = task(Verb, Product, cost(M, G, S), Energy, Needs, Addon, Slot, Counts),
        (   obstacle(Unit, Queued, Task, Plan0, Reason)
        ->  Plan = impossible(Action, Reason)
        ;   after(Action, Queued, Task, Plan0, Plan)
        )
    ;   once(capability(Type, Form, _, _, _, _, _, _, _, _, _, _, _)),
        capability(Type, _, Verb, Product, _, _, _, _, _, _, _, _, _),
        Queued-Plan0 \= true-plan(_, _, _, _, [_|_])    % an earlier action may change the mode
    ->  Plan = impossible(Action, wrongMode)
    ;   Plan = Plan0
    ).

%!  request(+Action, -Queued:boolean, -Verb, -Product) is det.
%
%   Verb and Product are those of the capability that Action asks for. Product is '' for none.

request(queued(Action), true, Verb, Product) :-
    !,
    request(Action, _, Verb, Product).
request(Action, false, Verb, Product) :-
    Action =.. [Name|Arguments],
    (   Name == ability
    ->  Arguments = [Verb|_],
        Product = ''
    ;   Name == follow
    ->  Verb-Product = move-''
    ;   Arguments = [Product|_],
        atom(Product)
    ->  Verb = Name
    ;   Verb-Product = Name-''
    ).

is_repeat(gather(Source), plan(_, _, Source, _, _)).
is_repeat(build(Type), plan(_, _, _, Type, _)).
is_repeat(build(Type, _), plan(_, _, _, Type, _)).
is_repeat(build(Type, _, _), plan(_, _, _, Type, _)).

obstacle(unit(_, Hindrance, _, _, _), _, _, _, Hindrance) :-
    Hindrance \== ''.
obstacle(_, _, task(research, Upgrade, _, _, _, _, _, _), _, alreadyDone) :-
    (   begun(Upgrade)
    ;   stock(_, _, _, _, _, Researched),
        memberchk(Upgrade, Researched)
    ).
obstacle(unit(_, _, _, _, Addon), _, task(buildAddon, _, _, _, _, _, _, _), _, alreadyDone) :-
    Addon \== ''.
obstacle(_, _, task(_, _, _, _, Needs, _, _, _), _, prerequisite(Lacking)) :-
    Needs \== [],
    stock(_, _, _, _, Unlocked, _),
    subtract(Needs, Unlocked, [Lacking|_]).
obstacle(unit(_, _, _, _, Has), _, task(_, _, _, _, _, Addon, _, _), _, noAddon) :-
    Addon \== '',
    Addon \== Has.
obstacle(Unit, Queued, task(_, _, _, _, _, _, Slot, _), plan(_, Use, _, _, _), Reason) :-
    slot_is_taken(Slot, Queued, Unit, Use, Reason).
obstacle(_, _, task(_, _, _, Energy, _, _, _, _), plan(_, use(Left, _, _), _, _, _), noEnergy) :-
    Energy > Left.
obstacle(_, _, task(_, Product, Cost, _, _, _, _, _), plan(Spent, _, _, _, Tasks), Reason) :-
    Cost \== cost(0, 0, 0),
    findall(Earlier, member(task(_, Earlier, _, _, _, _, _, _), Tasks), Bought),
    shortage(Cost, Spent, [Product|Bought], Reason).

slot_is_taken(line, Queued, unit(_, _, Lines, Limit, _), use(_, Queue, _), busy) :-
    (   Queued == true
    ->  Queue >= Limit
    ;   Queue >= Lines
    ).
slot_is_taken(allLines, _, _, use(_, Queue, _), busy) :-
    Queue > 0.
slot_is_taken(larva, _, _, use(_, _, 0), noLarva).

shortage(cost(M, G, S), cost(SpentM, SpentG, SpentS), Bought, Reason) :-
    stock(Minerals, Gas, Used, Total, _, _),
    (   M > Minerals - SpentM
    ->  Reason = noMinerals
    ;   G > Gas - SpentG
    ->  Reason = noGas
    ;   S > max(0, Total - Used - SpentS)
    ->  Reason = noSupply
    ;   reserved(Other, _, _, _),
        \+ memberchk(Other, Bought)
    ->  withheld(Bought, HeldM, HeldG),
        (   M > max(0, Minerals - SpentM - HeldM)
        ;   G > max(0, Gas - SpentG - HeldG)
        ),
        Reason = reserved(Other)
    ).

after(Action, Queued, Task, Plan0, plan(cost(M, G, S), Use, Source, Building, [Task|Tasks])) :-
    Plan0 = plan(cost(M0, G0, S0), use(Energy0, Queue0, Larvae0), Source0, Building0, Tasks),
    Task = task(Verb, Product, cost(CostM, CostG, CostS), Cost, _, _, Slot, _),
    M is M0 + CostM,
    G is G0 + CostG,
    S is S0 + CostS,
    Energy is Energy0 - Cost,
    use_slot(Slot, Queue0-Larvae0, Queue-Larvae),
    Use = use(Energy, Queue, Larvae),
    (   Queued == true
    ->  Source-Building = Source0-Building0
    ;   Action = gather(Source)
    ->  Building = ''
    ;   Verb == build
    ->  Source-Building = -1-Product
    ;   memberchk(Verb, [move, patrol, hold, stop, attack, repair])
    ->  Source-Building = -1-''
    ;   Source-Building = Source0-Building0
    ).

use_slot(none, Same, Same).
use_slot(line, Queue0-Larvae, Queue-Larvae) :-
    Queue is Queue0 + 1.
use_slot(allLines, _-Larvae, 99-Larvae).
use_slot(larva, Queue-Larvae0, Queue-Larvae) :-
    Larvae is Larvae0 - 1.

commit(OldSource, plan(cost(Minerals, Gas, Supply), _, Source, _, Tasks)) :-
    set_spent(Minerals, Gas, Supply),
    (   Source == OldSource
    ->  true
    ;   add(harvested, OldSource, -1),
        add(harvested, Source, 1)
    ),
    maplist(note_purchase, Tasks).

note_purchase(task(Verb, Product, _, _, _, _, _, Counts)) :-
    (   Product == ''
    ->  true
    ;   retractall(reserved(Product, _, _, _)),
        forall(member(counts(Kind, Change), Counts), add(counted, Kind, Change)),
        (   Verb == research
        ->  assertz(begun(Product))
        ;   true
        )
    ).

add(Tally, Key, Change) :-
    Old =.. [Tally, Key, Before],
    (   retract(Old)
    ->  Total is Before + Change
    ;   Total = Change
    ),
    New =.. [Tally, Key, Total],
    assertz(New).
