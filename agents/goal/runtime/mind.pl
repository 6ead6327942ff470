:- module(sc2eis_goal_mind,
          [ agent_name/1                % ?Name
          ]).
:- reexport('../../runtime/state/agent').

/** <module> What a GOAL agent keeps beside its beliefs and goals

It is the `own` field of the agent's record. mind(Mind) gives the running agent's, in line. A
continuation would copy it, so no clause may use a Mind again after a goal that can wait.
*/

sc2eis_records:layout(mind,
    [ life = new,                       % or cycling, waiting(Until, Continuation) or over
      initialised = false,              % it has got through its init module
      main = none,                      % the main module, once it has been entered
      news = 0,                         % this cycle's topics, or -1 for all in the first
      inbox = [],                       % this cycle's messages
      later_news = -1,                  % what has arrived for the next cycle
      later_inbox = [],
      timers = [],
      ticks = [],                       % Name-Elapsed
      acts = [],                        % of this frame, the latest first, each as Acts-Tail
      draws = false,                    % its arithmetic may draw random numbers
      modelled = [],                    % the other agents of which it has a model
      counters = [],                    % of gensym/2, as Base-Last
      calls = none                      % while it is traced: each module's latest parameters
    ]).

sc2eis_records:macro(mind(Mind), fields(agent, [own=Mind])).

%!  agent_name(?Name) is semidet.

agent_name(Name) :-
    fields(agent, [life=life(_, Name, _)]).
