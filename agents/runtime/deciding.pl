:- module(sc2eis_deciding,
          [ decide/4,                   % +Agent, +Program, -Acts, ?Tail
            packed/5,                   % +Action, +Id, -Name, -Acts, ?Tail
            unpacked/5,                 % +Id, +Choice, -Actions, -Acts, ?Tail
            would_do/2,                 % +Agent, +Choice
            would_skip/4,               % +Agent, +Choice, -Action, -Reason
            note_failures/1             % +Agent
          ]).
:- use_module(library(apply), [foldl/4, include/3, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../compiler/programs', [act_rule/6]).
:- use_module('../compiler/vocabulary').
:- use_module('../debugger/cycle_log', [note_firing/3]).
:- use_module(coverage).
:- use_module(limits).
:- use_module(reports).
:- use_module(sleeping).
:- use_module(state/agent).
:- use_module(state/percept_readers, []).
:- use_module(state/round, []).
:- use_module(turns, [can_do/2, try_actions/3, verdict/3]).

/** <module> Chooses an agent's action: the first solution of act/1 that is possible
*/

%!  decide(+Agent, +Program, -Acts:list, ?Tail) is det.
%
%   Joined together, Acts carry on a `packed` record: with numbers that each end in a comma, or with
%   other records, after which a new `packed` one begins.

decide(Agent, Program, Acts, Tail) :-
    (   act_rule(Program, Agent, Choice, Site, Number, Values),
        judge(Agent, Choice, Site, Actions, Verdict, Acts, Tail),
        (   fields(agent, Agent, [traced=true])
        ->  trace_choice(Agent, Site, Actions, Verdict)
        ;   true
        ),
        (   Verdict = impossible(_, Reason)
        ->  note_firing(Agent, Number, firing(Site, Values, Actions, because(Reason))),
            note_skipped(Site, Reason),
            fail
        ;   note_firing(Agent, Number, firing(Site, Values, Actions, no))
        )
    ->  note_fired(Agent, Number, Site),
        note_chosen(Agent, Site, Actions)
    ;   Acts = Tail,
        (   fields(agent, Agent, [traced=true, key=Key])
        ->  emit([trace, Key, none])
        ;   true
        )
    ).

% Most actions are all numbers, take nothing, and are of a kind that the unit has done before.
judge(Agent, Choice, Site, Actions, Verdict, Acts, Tail) :-
    fields(agent, Agent, [id=Id, readiness=Readiness, cleared=Cleared, failed=Failed]),
    (   nonvar(Choice),
        packed(Choice, Id, Name, Acts, Tail)
    ->  Actions = [Choice]
    ;   Name = [],
        nb_linkval(sc2eis_site, Site),
        checked(Choice, Actions, Records)
    ),
    (   Failed \== [],
        has_just_failed(Failed, Actions, Action)
    ->  Verdict = impossible(Action, failedRecently)
    ;   Name == Cleared
    ->  Verdict = free
    ;   try_actions(Readiness, Actions, Verdict),
        (   Verdict == free,
            Name \== [],
            Name \== gather
        ->  set_field(agent, Agent, cleared, Name)
        ;   true
        )
    ),
    (   Name == [],
        Verdict \= impossible(_, _)
    ->  records_text(Records, Id, Acts, Tail)
    ;   true
    ),
    (   fields(agent, Agent, [alarm=0])
    ->  true
    ;   Verdict = impossible(_, Reason)
    ->  await_chance(Agent, Actions, Reason)
    ;   Actions == []
    ->  true
    ;   Verdict == free,
        Name \== []
    ->  topic(readiness, Bit),
        await(Agent, Bit),
        set_field(agent, Agent, standing, Choice)
    ;   stay_awake(Agent)
    ).

% The agent wakes when the action may have become possible, or the reason another.
await_chance(Agent, Actions, Reason) :-
    topic(readiness, Readiness),
    topic(technology, Technology),
    topic(funds, Funds),
    (   Reason == failedRecently
    ->  stay_awake(Agent)
    ;   Actions = [_],
        memberchk(Reason, [ absent, alreadyDone, busy, noAddon, noEnergy, prerequisite(_), wrongMode,
                            wrongUnit
                          ])
    ->  await(Agent, Readiness \/ Technology)
    ;   await(Agent, Readiness \/ Technology \/ Funds)
    ).

%!  unpacked(+Id, +Choice, -Actions:list, -Acts:list, ?Tail) is det.
%
%   Throws a problem if Choice is no action or list of actions.

unpacked(Id, Choice, Actions, Acts, Tail) :-
    checked(Choice, Actions, Records),
    records_text(Records, Id, Acts, Tail).

records_text(Records, Id, [Text|Tail], Tail) :-
    foldl(act_record(Id), Records, Tokens, []),
    atomics_to_string(Tokens, Text).

act_record(Id, Fields, Tokens, Tail) :-
    record_tokens([''], Tokens, Own),
    record_tokens([act, Id|Fields], Own, [packed, '\x1f\'|Tail]).

%!  packed(+Action, +Id, -Name, -Acts:list, ?Tail) is semidet.
%
%   Action has that Name, and its arguments are small integers.

term_expansion(worded_actions, Clauses) :-
    findall(worded(Action, Field, Sort, Word), declared(action, Action, Field, [Word-Sort]), Clauses).
term_expansion(packed_actions, Clauses) :-
    findall((packed(Action, Id, Name, [Id, Start|Tokens], Tail) :- Check),
            ( packable(Action, Number),
              Action =.. [Name|Arguments],
              format(atom(Start), ",~d,", [Number]),
              packed_arguments(Arguments, Check, Tokens, Tail)
            ),
            Clauses).

packed_arguments([], true, Tail, Tail).
packed_arguments([N|Ns], (integer(N), abs(N) =< 0x7fffffff, Check), [N, ','|Tokens], Tail) :-
    packed_arguments(Ns, Check, Tokens, Tail).

packed_actions.

% An action of one argument, such as train(marine), is quick to check.
worded_actions.

%!  would_do(+Agent, +Choice) is semidet.
%
%   Agent can do Choice, and decide/4 would not skip it.

would_do(Agent, Choice) :-
    checked(Choice, Actions, _),
    fields(agent, Agent, [readiness=Readiness]),
    (   hindered(Agent, Actions, _, Reason)
    ->  await_chance(Agent, Actions, Reason),
        fail
    ;   await_chance(Agent, Actions, none),
        \+ ( member(Action, Actions), \+ can_do(Readiness, Action) )
    ).

%!  would_skip(+Agent, +Choice, -Action, -Reason) is semidet.
%
%   decide/4 would skip Choice because of Action.

would_skip(Agent, Choice, Action, Reason) :-
    checked(Choice, Actions, _),
    hindered(Agent, Actions, Action, Reason).

hindered(Agent, Actions, Action, Reason) :-
    fields(agent, Agent, [readiness=Readiness, failed=Failed]),
    (   has_just_failed(Failed, Actions, Action)
    ->  Reason = failedRecently
    ;   verdict(Readiness, Actions, impossible(Action, Reason))
    ).

has_just_failed(Failed, Actions, Action) :-
    member(Action, Actions),
    memberchk(_-Action, Failed).

trace_choice(Agent, Site, Actions, Verdict) :-
    fields(agent, Agent, [key=Key]),
    (   Verdict = impossible(Action, Reason)
    ->  maplist(brief_text, [Action, Reason], Texts),
        emit([trace, Key, skipped, Site|Texts])
    ;   maplist(brief_text, Actions, Texts),
        emit([trace, Key, chosen, Site|Texts])
    ).

% Actions are those of Choice with their arguments worked out, as the connector would echo them.
checked(Choice, [Choice], [[Field, 0, Word]]) :-
    nonvar(Choice),
    worded(Choice, Field, Sort, Word),
    atom(Word),
    word(Sort, Word),
    !.
checked(Choice, Actions, Records) :-
    must_be_small(Choice),
    (   \+ ground(Choice)
    ->  throw(problem(unground, [act(Choice)]))
    ;   is_list(Choice)
    ->  length(Choice, Count),
        limit(actions, Most),
        (   Count =< Most
        ->  maplist(checked_action, Choice, Actions, Records)
        ;   throw(problem(limit, [actions]))
        )
    ;   Actions-Records = [Action]-[Record],
        checked_action(Choice, Action, Record)
    ).

checked_action(queued(Given), queued(Action), [Field, 1|Values]) :-
    Given \= queued(_),
    !,
    checked_action(Given, Action, [Field, _|Values]).
checked_action(Given, Action, [Field, 0|Values]) :-
    (   declared(action, Given, Field, GivenArguments)
    ->  once(declared(action, Action, Field, Arguments)),
        maplist(checked_argument, GivenArguments, Arguments, Values)
    ;   throw(problem(unknown_action, [Given]))
    ).

checked_argument(Given-Sort, Value-_, Value) :-
    (   argument(Sort, Given, Value)
    ->  true
    ;   throw(problem(word, [Sort, Given]))
    ).

argument(cell, Given, Cell) :-
    !,
    \+ atom(Given),
    Cell is max(-0x7fffffff, min(0x7fffffff, floor(Given))).
argument(integer, Id, Id) :-
    !,
    integer(Id),
    abs(Id) =< 0x7fffffff.
argument(text, Given, Atom) :-
    !,
    plain_text(Given, Text),
    string_length(Text, Length),
    spend(output, Length),
    atom_string(Atom, Text).
argument(Sort, Given, Atom) :-
    atom(Given),
    \+ misfit(Sort, Given, _),
    (   word(Sort, Given)
    ->  Atom = Given
    ;   argument(text, Given, Atom)
    ).

%!  note_failures(+Agent) is det.
%
%   An action that has failed is skipped for a second, so that the rules below it get their turn.

note_failures(Agent) :-
    local_facts(Agent, actionFailed, Failures),
    fields(round, [now=Now]),
    Until is Now + 1,
    findall(Until-Action, member(actionFailed(Action, _), Failures), New),
    fields(agent, Agent, [failed=Old]),
    include(is_ahead(Now), Old, Recent),
    append(New, Recent, Failed),
    set_field(agent, Agent, failed, Failed),
    (   New == []
    ->  true
    ;   stay_awake(Agent)               % the same failure in the next frame would be no news
    ).

is_ahead(Now, Until-_) :-
    Now < Until.
