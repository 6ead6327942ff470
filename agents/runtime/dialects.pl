:- module(sc2eis_dialects,
          [ begin_game/0,
            announce/3,                 % +Dialect, +Life, +Id
            begin_life/2,               % +Dialect, +Agent
            take_turn/5,                % +Dialect, +Agent, +News, -Acts, ?Tail
            end_life/3,                 % +Dialect, +Agent, +Why
            live_on/4,                  % +Dialect, +Agent, +Old, +OldInits
            inherited_test/4,           % +Dialect, +Goal, +OldTest, -Test
            special_goal/3,             % +Program, +Goal, -Call
            converts_percepts/1,        % ?Dialect
            converted_percepts/5,       % +Dialect, +Name, +Facts, -Converted, -Remark
            question_goal/3,            % +Question, -Bindings, -Safe
            goal_parts/2,               % +Goal, -Parts
            goal_text/2                 % +Written, -Text
          ]).

/** <module> What an agent language adds to the runtime

A language plugs in by adding clauses to these. Only take_turn/5 must succeed. Agent is always the
running one.
*/

:- multifile
    begin_game/0, announce/3, begin_life/2, take_turn/5, end_life/3, special_goal/3,
    converts_percepts/1, converted_percepts/5, question_goal/3, goal_parts/2, goal_text/2,
    live_on/4, inherited_test/4.

%!  begin_game is nondet.
%
%   The game's knowledge is there. Every clause is run.

%!  announce(+Dialect, +Life, +Id) is semidet.
%
%   The entity Id has this Life. No agent's code has run in this frame's round yet.

%!  begin_life(+Dialect, +Agent) is semidet.

%!  take_turn(+Dialect, +Agent, +News, -Acts, ?Tail) is det.
%
%   Runs one frame's share of a program, through guarded/3. News has the topics that are new since
%   the last frame, and Acts is as decide/4 gives it.

%!  end_life(+Dialect, +Agent, +Why) is semidet.
%
%   Why is `deleted`, or `stopped` at the end of the game.

%!  live_on(+Dialect, +Agent, +Old, +OldInits:list) is semidet.
%
%   Agent has begun its life in an edited program, and is to go on from the record Old. If this
%   fails, it starts afresh. OldInits are as init_rule/3 gave them.

%!  inherited_test(+Dialect, +Goal, +OldTest, -Test) is semidet.
%
%   Such an agent keeps Goal until Test holds.

%!  special_goal(+Program, +Goal, -Call) is semidet.
%
%   The sandbox runs Call for a Goal that a `plain` program does not define.

%!  converts_percepts(?Dialect) is nondet.
%!  converted_percepts(+Dialect, +Name, +Facts:list, -Converted:pair, -Remark) is nondet.
%
%   Its programs see percepts in a form of their own, which a watcher is to be shown. Facts are all
%   of one Name, and if they are local their agent is the running one. Converted is Name-Terms for
%   each percept that follows from them. Remark says when those hold, or is ''.

%!  question_goal(+Question, -Bindings, -Safe) is semidet.
%
%   Safe answers a person's query. Bindings are Name=Variable.

%!  goal_parts(+Goal, -Parts:list) is semidet.
%
%   One of a rule's goals, as in rule_parts/5, is made of several, of which any may be at fault.

%!  goal_text(+Written, -Text) is semidet.
%
%   How a person wrote one of a rule's goals.
