:- module(sc2eis_goal_environment,
          [ environment_goal/3,         % +Action, ?Site, -Goal
            take_acts/3                 % +Mind, -Acts, ?Tail
          ]).
:- use_module(library(lists), [last/2, member/2]).
:- use_module('../../builtins/helpers', [condition/1]).
:- use_module('../../compiler/vocabulary', [declared/4, word/2]).
:- use_module('../../runtime/coverage', []).
:- use_module('../../runtime/deciding', [packed/5, unpacked/5]).
:- use_module('../../runtime/limits', [limit/2]).
:- use_module('../../runtime/reports').
:- use_module('../../runtime/sleeping').
:- use_module('../../runtime/state/round', []).
:- use_module(mind).
:- use_module(percepts, [is_name/1, spelt/2]).

/** <module> Actions as the Brood War connector took them

None is skipped: a precondition is the program's to state, and the connector refuses the rest.
*/

% The host asserts the tables of brood_war/meanings.py.
:- dynamic levels/2.                    % Name, Upgrades
:- dynamic toggle/3.                    % Ability, Condition, Back

%!  environment_goal(+Action, ?Site, -Goal) is det.
%
%   Goal sends Action for the rule at Site.

environment_goal(Action, Site, sc2eis_goal_environment:Goal) :-
    functor(Action, Verb, Arity),
    functor(General, Verb, Arity),
    (   declared(action, General, _, [_-Sort|_]),
        is_name(Sort)
    ->  Goal = perform_named(Action, Sort, Site)
    ;   Goal = perform(Action, Site)
    ).

perform_named(Action, Sort, Site) :-
    Action =.. [Verb, Name|Others],
    (   atom(Name),
        meant(Verb, Sort, Name, Atom)
    ->  Choice =.. [Verb, Atom|Others],
        perform(Choice, Site)
    ;   stay_awake,
        nb_linkval(sc2eis_site, Site),
        warn(problem(foreign_name, [Action]))
    ).

perform(Action, Site) :-
    current(agent, Agent),
    fields(agent, Agent, [key=Key, id=Id, traced=Traced, own=Mind]),
    stay_awake(Agent),
    (   packed(Action, Id, _, Acts, Tail)
    ->  Checked = [Action]
    ;   nb_linkval(sc2eis_site, Site),
        unpacked(Id, Action, Checked, Acts, Tail)
    ),
    note_chosen(Agent, Site, Checked),
    fields(mind, Mind, [acts=Before]),
    (   Before \== [],
        limit(actions, Most),
        length(Before, Most)
    ->  nb_linkval(sc2eis_site, Site),
        throw(problem(limit, [actions]))
    ;   set_field(mind, Mind, acts, [Acts-Tail|Before])
    ),
    (   Traced == true
    ->  brief_text(Action, Text),
        emit([trace, Key, chosen, Site, Text])
    ;   true
    ).

%!  take_acts(+Mind, -Acts:list, ?Tail) is det.
%
%   Those of this frame, in order.

take_acts(Mind, Acts, Tail) :-
    fields(mind, Mind, [acts=Latest]),
    (   Latest == []
    ->  Acts = Tail
    ;   set_field(mind, Mind, acts, []),
        joined(Latest, Tail, Acts)
    ).

joined([], Acts, Acts).
joined([Own-Tail|Earlier], Tail, Acts) :-
    joined(Earlier, Own, Acts).

meant(research, _, Name, Upgrade) :-
    levels(Family, Upgrades),
    sub_atom(Name, 0, _, _, Family),
    fields(round, [stock=Stock]),
    fields(stock, Stock, [researched=Begun]),
    (   member(Upgrade, Upgrades),
        \+ memberchk(Upgrade, Begun)
    ;   last(Upgrades, Upgrade)
    ).
meant(Verb, Sort, Name, Atom) :-
    spelt(Spelt, Name),
    word(Sort, Spelt),
    (   Verb == ability,
        toggle(Spelt, Condition, Back),
        condition(Condition)
    ->  Atom = Back
    ;   Atom = Spelt
    ).
meant(_, Sort, Atom, Atom) :-
    word(Sort, Atom).
