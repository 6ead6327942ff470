:- module(sc2eis_goal_environment,
          [ environment_goal/3,         % +Action, ?Site, -Goal
            take_acts/1                 % -Acts
          ]).
:- use_module(library(lists), [last/2, member/2, reverse/2]).
:- use_module('../../runtime/deciding', [acts/4, name_choice/3]).
:- use_module('../../builtins/helpers', [condition/1]).
:- use_module('../../runtime/limits', [limit/2]).
:- use_module('../../runtime/perception', [me/1]).
:- use_module('../../runtime/reports').
:- use_module('../../compiler/vocabulary', [declared/4, word/2]).
:- use_module(percepts, [is_name/1, spelt/2]).

/** <module> Actions as the Brood War connector took them

None is skipped: a precondition is the program's to state, and the connector refuses the rest.
*/

:- dynamic levels/2.                    % Name, Upgrades; asserted by the host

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
    nb_setval(sc2eis_site, Site),
    Action =.. [Verb, Name|Others],
    (   atom(Name),
        meant(Verb, Sort, Name, Atom)
    ->  Choice =.. [Verb, Atom|Others],
        perform(Choice, Site)
    ;   warn(problem(foreign_name, [Action]))
    ).

perform(Action, Site) :-
    nb_setval(sc2eis_site, Site),
    me(Me),
    acts(Me, Action, Checked, [Act]),
    name_choice(Me, Site, Checked),
    nb_getval(sc2eis_acts, Before),
    (   Before \== [],
        limit(actions, Most),
        length(Before, Most)
    ->  throw(problem(limit, [actions]))
    ;   nb_setval(sc2eis_acts, [Act|Before])
    ),
    (   nb_getval(sc2eis_state, goal(Key, _, true))
    ->  brief_text(Action, Text),
        emit([trace, Key, chosen, Site, Text])
    ;   true
    ).

%!  take_acts(-Acts:list) is det.
%
%   Those of this frame, in order.

take_acts(Acts) :-
    nb_getval(sc2eis_acts, Latest),
    nb_setval(sc2eis_acts, []),
    reverse(Latest, Acts).

meant(research, _, Name, Upgrade) :-
    levels(Family, Upgrades),
    sub_atom(Name, 0, _, _, Family),
    sc2eis_turns:stock(_, _, _, _, _, Begun),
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

toggle(siege, sieged, unsiege).
toggle(burrow, burrowed, unburrow).
toggle(cloak, cloaked, decloak).
