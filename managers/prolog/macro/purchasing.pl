/** <module> Buying from a list

For a manager, whose buildings and workers load `producer`. It knows who makes what, and by which action.
If nothing comes of an order after 20 tries, it prints that and lets others have the money for a while.
*/

:- dynamic purchasing_repeats/3.

%!  have(+Total, +Name) is semidet.
%
%   There are at least Total of a type or a group, as `count/2` counts. An upgrade is had once it is begun.

have(Total, Name) :-
    (   count(Name, N)
    ->  N >= Total
    ;   purchasing_is_researched(Name)
    ->  true
    ;   researchUnderway(Name)
    ).

%!  finished(+Kind, -N) is det.
%
%   How many of a type or a group are finished.

finished(Kind, N) :-
    aggregate_all(count, ( isA(Type, Kind), own(type: Type) ), N).

%!  unlocked(+Name) is semidet.
%
%   All that it takes to make a type or an upgrade is finished.

unlocked(Name) :-
    costs(name: Name),
    \+ ( purchasing_need(Name, Need),
         \+ ( isA(Type, Need), own(type: Type) ),
         \+ purchasing_is_researched(Need)
       ).

%!  lacking(+Name, -Need) is semidet.
%
%   Need is the first thing to buy on the way to Name, since it has not even been begun.

lacking(Name, Need) :-
    purchasing_need(Name, Direct),
    \+ have(1, Direct),
    !,
    (   \+ isA(Direct, worker),         % it and its town hall need each other
        lacking(Direct, Earlier)
    ->  Need = Earlier
    ;   Need = Direct
    ).

purchasing_need(Name, Need) :-
    costs(name: Name, required: [Maker|Others]),
    (   Maker == larva
    ->  member(Need, [hatchery|Others])
    ;   member(Required, [Maker|Others]),
        (   Required == techLab
        ->  once(( isA(Need, techLab), Need \== techLab, costs(name: Need, required: [Maker]) ))
        ;   Need = Required
        )
    ;   stats(type: Name, traits: Traits),
        memberchk(requiresPsi, Traits),
        Need = pylon
    ).

purchasing_is_researched(Upgrade) :-
    researched(Upgrades),
    memberchk(Upgrade, Upgrades).

%!  purchase(+Wishes:list) is det.
%
%   Goes down a list of `Total*Name`, and orders what is missing of each. The price of one that cannot be
%   paid for is kept from those below it, but only if its maker is free. Leave two frames between calls.

purchase(Wishes) :-
    resources(Minerals, Gas, Used, Total),
    Supply is Total - Used,
    findall(maker(Type, Addon, Id),
            ( freeProducer(Id, Type, Lines, Addon), between(1, Lines, Line), Line =< 4 ),
            Makers),
    foldl(purchasing_wish, Wishes, []-funds(Minerals, Gas, Supply, Makers), _).

purchasing_wish(Total*Name, Seen-Funds0, [Name|Seen]-Funds) :-
    (   \+ costs(name: Name)
    ->  throw(nothing_makes(Name))
    ;   \+ memberchk(Name, Seen),
        \+ have(Total, Name),
        \+ timerRunning(purchasing_rest(Name)),
        unlocked(Name)
    ->  (   count(Name, Have)
        ->  true
        ;   Have = 0
        ),
        purchasing_order(Name, Have, Total, Funds0, Funds)
    ;   Funds = Funds0
    ).

purchasing_order(Name, Have, Total, Funds0, Funds) :-
    Funds0 = funds(Minerals0, Gas0, Supply0, Makers0),
    costs(name: Name, minerals: M, gas: G, supplyOrEnergy: SupplyOrEnergy, required: Required),
    purchasing_action(Name, Required, Action),
    (   Action = research(_)
    ->  S = 0
    ;   S is max(0, SupplyOrEnergy)
    ),
    (   Have < Total,
        S =< max(0, Supply0),
        purchasing_maker(Action, Required, Id, Makers0, Makers)
    ->  Gas is Gas0 - G,
        Supply is Supply0 - S,
        (   G > max(0, Gas0 + 20)       % that will be a while, so others may have the minerals
        ->  Funds = funds(Minerals0, Gas, Supply0, Makers0)
        ;   Minerals is Minerals0 - M,
            Left = funds(Minerals, Gas, Supply, Makers),
            (   M =< max(0, Minerals0),
                G =< max(0, Gas0)
            ->  send(Id, buy(Action, Total)),
                purchasing_note(Action, Have, Required),
                More is Have + 1,
                (   Action = train(_)
                ->  purchasing_order(Name, More, Total, Left, Funds)
                ;   startTimer(purchasing_asked(Id), 12),
                    Funds = Left
                )
            ;   Funds = Left
            )
        )
    ;   Funds = Funds0
    ).

purchasing_note(Action, Have, [Maker|_]) :-
    (   purchasing_repeats(Action, Have, Before)
    ->  Times is Before + 1
    ;   Times = 1
    ),
    delete(purchasing_repeats(Action, _, _)),
    insert(purchasing_repeats(Action, Have, Times)),
    (   Times mod 20 =:= 0
    ->  arg(1, Action, Name),
        startTimer(purchasing_rest(Name), 60),
        format("Nothing comes of ~w. Does each ~w load library(producer)?~n", [Action, Maker])
    ;   true
    ).

purchasing_action(Name, [Maker|_], Action) :-
    (   \+ unit(type: Name)
    ->  Action = research(Name)
    ;   isA(Maker, worker)
    ->  Action = build(Name)
    ;   ( isA(Name, techLab) ; isA(Name, reactor) )
    ->  Action = buildAddon(Name)
    ;   ( Maker == larva ; isA(Maker, building), \+ isA(Name, building) )
    ->  Action = train(Name)
    ;   Action = morph(Name)
    ).

purchasing_maker(Action, [Maker|Others], Id, Makers0, Makers) :-
    (   ( isA(Maker, worker) ; isA(Maker, army) )
    ->  purchasing_unit(Action, Maker, Id),
        Makers = Makers0
    ;   select(maker(Type, Addon, Id), Makers0, Makers),
        (   Action = morph(_)
        ->  Type == Maker
        ;   isA(Type, Maker)
        ),
        (   Action = buildAddon(_)
        ->  Addon == none,
            \+ timerRunning(purchasing_rest(Id))
        ;   memberchk(techLab, Others)
        ->  Addon == techLab
        ;   true
        )
    ).

% Buildings go up beside the oldest town hall.
purchasing_unit(Action, Maker, Id) :-
    (   Action = build(_),
        stats(type: Hall, traits: Traits),
        memberchk(townHall, Traits),
        own(type: Hall, x: HomeX, y: HomeY)
    ->  closestTo(HomeX, HomeY, X, Y, own(Id, Maker, X, Y))
    ;   own(id: Id, type: Maker)
    ),
    \+ timerRunning(purchasing_asked(Id)),
    \+ underConstruction(builderId: Id).

event :-
    received(Maker, noSite(Name)),
    (   isA(Name, Addon),
        memberchk(Addon, [techLab, reactor])
    ->  startTimer(purchasing_rest(Maker), 120)
    ;   startTimer(purchasing_rest(Name), 10)
    ).
event :-
    every(30),
    member(Timer, [purchasing_asked(_), purchasing_rest(_)]),
    timerExpired(Timer),
    cancelTimer(Timer).
