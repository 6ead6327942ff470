:- module(sc2eis_agent,
          [ run_as/1,                   % +Agent
            entity_agents/2,            % +Id, -Agents
            set_entities/1              % +Pairs
          ]).
:- reexport(records).

/** <module> All that is private to an agent

A record keeps an entity's local percepts, and so outlives an agent that gives way to another. It is
changed in place, so it must never be copied, by findall/3 or in a continuation, and then used.
*/

sc2eis_records:layout(agent,
    [ key = 0,                          % its entity's id, plus a multiple of 2^32 for further agents
      id = 0,                           % of its entity
      rank = 0,                         % the lowest takes the first turn
      kinds = [],
      subscribed = 0,                   % topics, as in sleeping.pl
      traced = false,                   % --trace names it
      state = vacant,                   % or active, suspended, retired or gone
      life = none,                      % or life(Number, Name, Program)
      program = none,
      dialect = none,
      own = none,                       % whatever the dialect keeps
      % Sleeping
      news = 0,                         % the topics that have changed for it alone
      awaited = 0,                      % the topics that its last cycle read
      alarm = 0,                        % the loop by which it must wake
      standing = none,                  % the action that it repeats in its sleep
      % Percepts and actions
      percepts = none,                  % a list of facts, or `unsent`, for each local percept
      readiness = none,                 % a manager has none
      cleared = none,                   % the name of an action that this readiness always allows
      reserving = false,
      failed = [],                      % Until-Action
      % Beliefs and goals
      store = none,                     % the module that holds them
      room = 0,                         % how many more it can add before they must be counted
      has_goals = false,                % false only if it has none
      % Messages
      channels = [],
      addresses = [],
      listening = [],                   % those of its addresses that have messages in this frame
      held = [],                        % From-Message, from while it was suspended
      % Time and chance
      timers = [],                      % Name-End
      since = birth,                    % its last turn: the `frame` before, or else that time
      generator = none,                 % the state of its random numbers
      drawing = false,
      % Limits that hold for one cycle
      spent_at = none,
      mail = 0,
      output = 0,
      % Coverage
      fired = 0,                        % a bit for each rule of its program that has
      choosers = [],                    % chose(Verb, Word, Site)
      latest = none,                    % Site-Actions, with no numbers, of its last choice
      % Tracing
      log = off,
      work = 0,                         % inferences that have yet to be told
      told = none
    ]).

:- nb_setval(sc2eis_entities, entities{}).

%!  run_as(+Agent) is det.
%
%   Agent is the current one until backtracking, or until another is.

run_as(Agent) :-
    b_setval(sc2eis_agent, Agent).

%!  entity_agents(+Id, -Agents:list) is det.
%
%   The records of an entity's agents, by key.

entity_agents(Id, Agents) :-
    nb_getval(sc2eis_entities, Entities),
    (   get_dict(Id, Entities, Known)
    ->  Agents = Known
    ;   Agents = []
    ).

%!  set_entities(+Pairs:list(pair)) is det.
%
%   Each of Pairs is Id-Agents.

set_entities(Pairs) :-
    dict_pairs(Entities, entities, Pairs),
    nb_linkval(sc2eis_entities, Entities).
