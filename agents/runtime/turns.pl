:- module(sc2eis_turns,
          [ learn_capability/1,         % +Capability
            restock/2,                  % +Stock, +Readiness
            withhold/2,                 % +Agent, +Product
            release/1,                  % +Agent
            try_actions/3,              % +Readiness, +Actions, -Verdict
            verdict/3,                  % +Readiness, +Actions, ?Verdict
            can_do/2                    % +Readiness, +Action
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../compiler/contract', [obstacle/5]).
:- use_module('../compiler/programs', [runs/2]).
:- use_module('../compiler/vocabulary', [request/4]).
:- use_module(sleeping).
:- use_module(state/agent).
:- use_module(state/percept_store, [adjust/4]).
:- use_module(state/round, []).

/** <module> Taking turns: what is possible, given what the agents before have chosen

The contract's table of obstacles judges each action. This file gives it the unit's readiness and the
player's stock as the earlier choices leave them, and adds reservations. The connector is the
authority, so whatever is not known to be impossible counts as possible.
*/

:- dynamic
    capability/5,                       % Form, Verb, Product, Type, Capability
    reserved/4.                         % Product, Minerals, Gas, Key

%!  learn_capability(+Capability) is det.
%
%   It replaces the one with its form, verb and product.

learn_capability(Capability) :-
    fields(capability, Capability, [type=Type, form=Form, verb=Verb, product=Product]),
    retractall(capability(Form, Verb, Product, _, _)),
    assertz(capability(Form, Verb, Product, Type, Capability)).

%!  restock(+Stock:list, +Readiness:list) is det.
%
%   Starts a frame. The lists hold what has changed.

restock(Stock, Readiness) :-
    current(round, Round),
    (   Stock = [New]
    ->  fields(round, Round, [told_stock=Old]),
        set_field(round, Round, told_stock, New),
        stock_news(Old, New, Bits),
        note_news(Bits)
    ;   true
    ),
    fields(round, Round, [told_stock=Told]),
    link_field(round, Round, stock, Told),
    link_field(round, Round, spent, spent(0, 0, 0)),
    maplist(store_readiness, Readiness).

stock_news(Old, New, Bits) :-
    topic(funds, Funds),
    topic(technology, Technology),
    fields(stock, New, [unlocked=Unlocked, researched=Researched]),
    (   fields(stock, Old, [unlocked=Unlocked, researched=Researched])
    ->  Bits = Funds
    ;   Bits is Funds \/ Technology
    ).

store_readiness(Readiness) :-
    fields(readiness, Readiness, [entity=Id]),
    entity_agents(Id, Agents),
    maplist(give_readiness(Readiness), Agents).

give_readiness(Readiness, Agent) :-
    topic(readiness, Bit),
    fields(agent, Agent, [news=Before]),
    News is Before \/ Bit,
    set_field(agent, Agent, news, News),
    set_field(agent, Agent, cleared, none),
    link_field(agent, Agent, readiness, Readiness).

%!  withhold(+Agent, +Product) is semidet.
%
%   Keeps the cost of Product from other purchases until release/1. Fails if nothing makes it.

withhold(Agent, Product) :-
    once(capability(_, _, Product, _, Capability)),
    fields(capability, Capability, [minerals=Minerals, gas=Gas]),
    fields(agent, Agent, [key=Key]),
    set_field(agent, Agent, reserving, true),
    note_funds,
    (   reserved(Product, _, _, Key)
    ->  true
    ;   assertz(reserved(Product, Minerals, Gas, Key))
    ).

%!  release(+Agent) is det.

release(Agent) :-
    (   fields(agent, Agent, [reserving=true, key=Key])
    ->  retractall(reserved(_, _, _, Key)),
        set_field(agent, Agent, reserving, false),
        note_funds
    ;   true
    ).

note_funds :-
    topic(funds, Bit),
    note_adjustment(Bit).

%!  try_actions(+Readiness, +Actions:list, -Verdict) is det.
%
%   If all of Actions are possible in order, they count for the agents that come after. Verdict is
%   then `possible`, or `free` if they change nothing for those and need nothing but this Readiness.
%   Otherwise it is impossible(Action, Reason).

try_actions(Readiness, Actions, Verdict) :-
    outcome(Readiness, Actions, Outcome),
    (   Outcome = plan(After, Stock, Tasks)
    ->  (   \+ ( member(Task, Tasks), \+ is_free(Task) ),
            same_source(Readiness, After)
        ->  Verdict = free
        ;   commit(Readiness, After, Stock, Tasks),
            Verdict = possible
        )
    ;   Verdict = Outcome
    ).

is_free(Capability) :-
    fields(capability, Capability, [product='', minerals=0, gas=0, supply=0, needs=[]]).

same_source(Before, After) :-
    fields(readiness, Before, [source=Source]),
    fields(readiness, After, [source=Source]).

%!  verdict(+Readiness, +Actions:list, ?Verdict) is semidet.
%
%   Verdict is impossible(Action, Reason). Fails if try_actions/3 would take the actions.

verdict(Readiness, Actions, Verdict) :-
    outcome(Readiness, Actions, Outcome),
    Outcome = impossible(_, _),
    Verdict = Outcome.

%!  can_do(+Readiness, +Action) is semidet.
%
%   Fails for what only another type of unit can do. Unless that type runs the same program,
%   try_actions/3 leaves it to the connector to report.

can_do(Readiness, Action) :-
    request(Action, _, Verb, Product),
    (   \+ capability(_, Verb, _, _, _)
    ->  true
    ;   fields(readiness, Readiness, [form=Form]),
        in_some_mode(Form, Verb, Product)
    ).

in_some_mode(Form, Verb, Product) :-
    once(capability(Form, _, _, Type, _)),
    once(capability(_, Verb, Product, Type, _)).

% Nothing is known of a manager.
outcome(Readiness, Actions, Outcome) :-
    (   Readiness \== none
    ->  fields(round, [stock=Stock]),
        steps(Actions, plan(Readiness, Stock, []), Outcome)
    ;   member(Action, Actions),
        request(Action, _, Verb, Product),
        suits_some_runner(Verb, Product)
    ->  Outcome = impossible(Action, wrongUnit)
    ;   Outcome = free
    ).

% A program for several types may have rules for only some of them.
suits_some_runner(Verb, Product) :-
    fields(agent, [program=Program]),
    capability(_, Verb, Product, Type, _),
    runs(Type, Program),
    !.

steps([], Plan, Plan).
steps([Action|Actions], Plan0, Outcome) :-
    step(Action, Plan0, Plan),
    (   Plan = impossible(_, _)
    ->  Outcome = Plan
    ;   steps(Actions, Plan, Outcome)
    ).

step(Action, Plan0, Plan) :-
    Plan0 = plan(Unit, Stock, Tasks),
    request(Action, Queued, Verb, Product),
    (   Queued == true
    ->  fields(readiness, Unit, [coming_form=Form])
    ;   fields(readiness, Unit, [form=Form])
    ),
    (   is_repeat(Action, Unit)
    ->  Plan = Plan0
    ;   capability(Form, Verb, Product, _, Task)
    ->  (   (   obstacle(Task, Unit, Stock, Queued, Reason)
            ;   reservation(Task, Stock, Tasks, Reason)
            )
        ->  Plan = impossible(Action, Reason)
        ;   paid(Task, Stock, Left),
            occupied(Task, Unit, Busy),
            ordered(Action, Queued, Task, Busy, After),
            Plan = plan(After, Left, [Task|Tasks])
        )
    ;   in_some_mode(Form, Verb, Product)
    ->  Plan = impossible(Action, wrongMode)
    ;   suits_some_runner(Verb, Product)
    ->  Plan = impossible(Action, wrongUnit)
    ;   Plan = Plan0
    ).

is_repeat(gather(Source), Unit) :-
    fields(readiness, Unit, [source=Source]).
is_repeat(build(Type), Unit) :-
    fields(readiness, Unit, [building=Type]).
is_repeat(build(Type, _), Unit) :-
    fields(readiness, Unit, [building=Type]).
is_repeat(build(Type, X, Y), Unit) :-
    fields(readiness, Unit, [building=Type, site_x=X, site_y=Y]).

% However many agents reserve a product, they are saving for one.
reservation(Task, Stock, Earlier, reserved(Other)) :-
    fields(capability, Task, [minerals=Minerals, gas=Gas]),
    Minerals + Gas > 0,
    once(( reserved(Other, _, _, _), \+ buys([Task|Earlier], Other) )),
    findall(Product-M-G, ( reserved(Product, M, G, _), \+ buys([Task|Earlier], Product) ), All),
    sort(All, Each),
    aggregate_all(sum(M)-sum(G), member(_-M-G, Each), HeldMinerals-HeldGas),
    fields(stock, Stock, [minerals=AllMinerals, gas=AllGas]),
    (   Minerals > max(0, AllMinerals - HeldMinerals)
    ;   Gas > max(0, AllGas - HeldGas)
    ).

buys(Tasks, Product) :-
    fields(capability, Task, [product=Product]),
    memberchk(Task, Tasks).

paid(Task, Stock0, Stock) :-
    fields(capability, Task, [verb=Verb, product=Product, minerals=M, gas=G, supply=S]),
    fields(stock, Stock0, [minerals=Minerals0, gas=Gas0, used_supply=Used0, researched=Begun]),
    Minerals is Minerals0 - M,
    Gas is Gas0 - G,
    Used is Used0 + S,
    (   Verb == research
    ->  Researched = [Product|Begun]
    ;   Researched = Begun
    ),
    with_fields(stock, Stock0,
                [minerals=Minerals, gas=Gas, used_supply=Used, researched=Researched], Stock).

% The unit's energy, larvae and production lines, once it has begun the task.
occupied(Task, Unit0, Unit) :-
    fields(capability, Task, [verb=Verb, energy=Cost, slot=Slot]),
    fields(readiness, Unit0, [energy=Energy0, queue=Queue0, larvae=Larvae0]),
    Energy is Energy0 - Cost,
    Queue is Queue0 + 1,
    Larvae is Larvae0 - 1,
    (   Slot == larva
    ->  with_fields(readiness, Unit0, [larvae=Larvae], Unit1)
    ;   Verb == buildAddon
    ->  with_fields(readiness, Unit0, [queue=Queue, lines=0, queue_limit=0, attached=true], Unit1)
    ;   ( Verb == morph ; Verb == warpIn )
    ->  with_fields(readiness, Unit0, [queue=Queue, lines=0, queue_limit=0], Unit1)
    ;   Slot == line
    ->  with_fields(readiness, Unit0, [queue=Queue], Unit1)
    ;   Unit1 = Unit0
    ),
    with_fields(readiness, Unit1, [energy=Energy], Unit).

% What the unit is then doing.
ordered(Action, Queued, Task, Unit0, Unit) :-
    fields(capability, Task, [verb=Verb, product=Product, becomes=Mode]),
    (   Mode \== ''
    ->  with_fields(readiness, Unit0, [coming_form=Mode], Unit)
    ;   Queued == false,
        errand(Verb, Action, Product, Source, Building, X-Y)
    ->  fields(readiness, Unit0, [form=Form]),
        with_fields(readiness, Unit0,
                    [source=Source, building=Building, site_x=X, site_y=Y, coming_form=Form], Unit)
    ;   Unit = Unit0
    ).

errand(Verb, Action, Product, Source, Building, Site) :-
    (   Action = gather(Source)
    ->  Building-Site = ''-(-1 - -1)
    ;   Verb == build
    ->  Source-Building = -1-Product,
        (   Action = build(_, X, Y)
        ->  Site = X-Y
        ;   Site = -1 - -1
        )
    ;   memberchk(Verb, [move, patrol, hold, stop, attack, repair]),
        Source-Building-Site = -1-''-(-1 - -1)
    ).

commit(Before, After, Stock, Tasks) :-
    fields(readiness, Before, [source=Old]),
    fields(readiness, After, [source=New]),
    (   Old == New
    ->  true
    ;   adjust(harvesters, Old, 2, -1),
        adjust(harvesters, New, 2, 1)
    ),
    current(round, Round),
    fields(round, Round, [told_stock=Told, stock=Earlier]),
    (   Stock == Earlier
    ->  true
    ;   fields(stock, Told, [minerals=Minerals0, gas=Gas0, used_supply=Used0]),
        fields(stock, Stock, [minerals=Minerals, gas=Gas, used_supply=Used]),
        M is Minerals0 - Minerals,
        G is Gas0 - Gas,
        S is Used - Used0,
        set_field(round, Round, stock, Stock),
        set_field(round, Round, spent, spent(M, G, S)),
        stock_news(Earlier, Stock, Bits),
        topic(resources, Resources),
        note_adjustment(Bits \/ Resources)
    ),
    maplist(note_purchase, Tasks).

note_purchase(Task) :-
    fields(capability, Task, [product=Product, counts=Counts]),
    (   Product == ''
    ->  true
    ;   retractall(reserved(Product, _, _, _)),
        note_funds,
        forall(member(counts(Kind, Change), Counts), adjust(count, Kind, 2, Change))
    ).
