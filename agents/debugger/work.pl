:- module(sc2eis_work,
          [ note_work/4,                % +Agent, +Start, +End, +Entries
            take_work/3                 % +Agents, -ByAgent, -ByRule
          ]).
:- use_module(library(apply), [convlist/3]).
:- use_module('../compiler/programs', [rule_variables/3]).
:- use_module('../runtime/state/agent').

/** <module> Adds up the inferences of each agent and each rule

Every traced turn counts, since a sample would fall in step with every/1. A rule's total is in the
flag that its site names.
*/

%!  note_work(+Agent, +Start, +End, +Entries:list) is det.
%
%   A turn has run from one count of inferences to another. Entries is as close_log/5 gives it.

note_work(Agent, Start, End, Entries) :-
    fields(agent, Agent, [work=Before]),
    Work is Before + End - Start,
    set_field(agent, Agent, work, Work),
    charge_rules(Entries, End).

charge_rules([], _).
charge_rules([Site-Start|Earlier], End) :-
    get_flag(Site, Before),
    Work is Before + End - Start,
    set_flag(Site, Work),
    charge_rules(Earlier, Start).

%!  take_work(+Agents:list, -ByAgent:list, -ByRule:list) is det.
%
%   Gives the totals as [Id, Work] and [Site, Work], and starts them again.

take_work(Agents, ByAgent, ByRule) :-
    convlist(take_own, Agents, ByAgent),
    findall([Site, Work], ( rule_variables(Site, _, _), flag(Site, Work, 0), Work > 0 ), ByRule).

take_own(Agent, [Id, Work]) :-
    fields(agent, Agent, [id=Id, work=Work]),
    Work > 0,
    set_field(agent, Agent, work, 0).
