:- module(sc2eis_build_order,
          [ tell_unmet_steps/0
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../compiler/programs', [own/3]).
:- use_module('../runtime/limits', [with_stack_allowance/1]).
:- use_module('../runtime/population', [all_agents/1]).
:- use_module('../runtime/reports').
:- use_module('../runtime/state/agent').
:- use_module(inquiries, [answer/3]).

/** <module> Asks the agents that load library(buildOrder) which steps were never met
*/

highest_supply(999).                    % a step beyond any game's supply is told as at this

%!  tell_unmet_steps is det.
%
%   Emits the supply and the item of each, and whether that much supply was ever in use.

tell_unmet_steps :-
    findall(Record, unmet_step(Record), Records),
    emitted_text(_),                    % what the steps' rules printed or sent
    maplist(emit, Records).

unmet_step([Level, Text, Reached]) :-
    all_agents(Agents),
    member(Agent, Agents),
    fields(agent, Agent, [program=Program]),
    own(buildOrder_unmet, 3, Program),
    with_stack_allowance(answer(Agent, instances(buildOrder_unmet(_, _, _)), Answers)),
    member([instance, buildOrder_unmet(Supply, Item, Peak)], Answers),
    highest_supply(Highest),
    catch(( Level is ceiling(max(0, min(Highest, Supply))),
            ( Supply =< Peak -> Reached = true ; Reached = false )
          ), error(_, _), fail),
    (   Item = 1*Name
    ->  brief_text(Name, Text)
    ;   brief_text(Item, Text)
    ).
