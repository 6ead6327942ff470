:- module(sc2eis_deciding,
          [ decide/4,                   % +Program, +Id, +Watch, -Acts
            name_choice/3,              % +Id, +Site, +Actions
            acts/4,                     % +Id, +Choice, -Actions, -Acts
            would_do/2,                 % +Id, +Choice
            obstacle/3,                 % +Id, +Choice, -Verdict
            note_failures/0
          ]).
:- use_module(library(apply), [maplist/3, maplist/4, include/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../builtins/clock', [gameTime/1]).
:- use_module(limits).
:- use_module('../compiler/lint', [unknown_action/2]).
:- use_module('../debugger/minds', [note_firing/4]).
:- use_module(reports).
:- use_module(turns, [try_actions/3, are_possible/2, verdict/3]).
:- use_module('../compiler/vocabulary').

/** <module> Chooses an agent's action: the first solution of act/1 that is possible
*/

%!  decide(+Program, +Id, +Watch, -Acts:list) is det.
%
%   Each of Acts is packed(Numbers) or record(Fields), ready for the host. Watch is watch(Traced,
%   Tracing): whether --trace names the agent, and what minds.pl takes.

decide(Program, Me, watch(Traced, Tracing), Acts) :-
    (   (   Tracing == off
        ->  Program:'$act'(Choice, Site)
        ;   Skipping = skipping(none),
            Program:'$act'(Choice, Site, Values)
        ),
        nb_setval(sc2eis_restless, true),
        nb_setval(sc2eis_site, Site),
        acts(Me, Choice, Actions, Acts),
        (   has_just_failed(Actions, Action)
        ->  Verdict = impossible(Action, failedRecently)
        ;   try_actions(Me, Actions, Verdict)
        ),
        (   Traced == true
        ->  trace_choice(Me, Site, Actions, Verdict)
        ;   true
        ),
        (   Tracing == off
        ->  true
        ;   Verdict = impossible(_, Reason)
        ->  Skipping \= skipping(Site),
            nb_setarg(1, Skipping, Site),
            note_firing(Site, Values, Actions, because(Reason))
        ;   note_firing(Site, Values, Actions, no)
        ),
        Verdict == possible
    ->  name_choice(Me, Site, Actions)
    ;   Acts = [],
        (   Traced == true
        ->  emit([trace, Me, none])
        ;   true
        )
    ).

%!  name_choice(+Id, +Site, +Actions:list) is det.
%
%   Tells the host which rule has chosen, if it wants to know where refusals come from.

:- dynamic names_choices/0.

name_choice(Me, Site, Actions) :-
    (   names_choices
    ->  maplist(brief_text, Actions, Texts),
        emit([chose, Me, Site|Texts])
    ;   true
    ).

%!  acts(+Id, +Choice, -Actions:list, -Acts:list) is det.
%
%   Throws a problem if Choice is no action or list of actions.

acts(Me, Choice, Actions, Acts) :-
    (   nonvar(Choice),
        packable(Choice, Number, Arguments),
        small_integers(Arguments)
    ->  Actions = [Choice],
        Acts = [packed([Me, Number|Arguments])]
    ;   checked(Choice, Actions, Records),
        maplist(act_record(Me), Records, Acts)
    ).

%!  would_do(+Id, +Choice) is semidet.
%
%   decide/4 would not skip Choice.

would_do(Me, Choice) :-
    checked(Choice, Actions, _),
    \+ has_just_failed(Actions, _),
    are_possible(Me, Actions).

%!  obstacle(+Id, +Choice, -Verdict) is semidet.
%
%   decide/4 would skip Choice, and Verdict is impossible(Action, Reason).

obstacle(Me, Choice, Verdict) :-
    checked(Choice, Actions, _),
    (   has_just_failed(Actions, Action)
    ->  Verdict = impossible(Action, failedRecently)
    ;   verdict(Me, Actions, Verdict)
    ).

has_just_failed(Actions, Action) :-
    nb_getval(sc2eis_failed, Failed),
    Failed \== [],
    member(Action, Actions),
    member(Until-Action, Failed),
    is_recent(Until-Action).

small_integers([]).
small_integers([N|Ns]) :-
    integer(N),
    abs(N) =< 0x7fffffff,
    small_integers(Ns).

act_record(Me, Fields, record([act, Me|Fields])).

trace_choice(Me, Site, Actions, Verdict) :-
    (   Verdict = impossible(Action, Reason)
    ->  maplist(brief_text, [Action, Reason], Texts),
        emit([trace, Me, skipped, Site|Texts])
    ;   maplist(brief_text, Actions, Texts),
        emit([trace, Me, chosen, Site|Texts])
    ).

% Actions are those of Choice with their arguments worked out, as the connector would echo them.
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
    ;   unknown_action(Given, Problem),
        throw(Problem)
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

%!  note_failures is det.
%
%   An action that has failed is skipped for a second, so that the rules below it get their turn.

note_failures :-
    nb_getval(actionFailed, Failures),
    (   Failures == []
    ->  true
    ;   gameTime(Now),
        Until is Now + 1,
        findall(Until-Action, member(actionFailed(Action, _), Failures), New),
        nb_getval(sc2eis_failed, Old),
        include(is_recent, Old, Recent),
        append(New, Recent, Failed),
        nb_setval(sc2eis_failed, Failed)
    ).

is_recent(Until-_) :-
    gameTime(Now),
    Now < Until.
