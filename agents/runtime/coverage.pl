:- module(sc2eis_coverage,
          [ note_fired/1,               % +Site
            note_skipped/2,             % +Site, +Reason
            note_choices/3,             % +Agent, +Site, +Actions
            tell_choosers/1,            % +Questions
            tell_coverage/0
          ]).
:- use_module(library(apply), [exclude/3, maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../compiler/vocabulary', [word/2]).
:- use_module(reports).
:- use_module(state/agent).

/** <module> Which rules have fired in a game, and which one chose an action

This runs in every game, so a note that is no news costs one look-up.
*/

:- dynamic fired/1, skipped/2.

%!  note_fired(+Site) is det.

note_fired(Site) :-
    (   fired(Site)
    ->  true
    ;   assertz(fired(Site))
    ).

%!  note_skipped(+Site, +Reason) is det.
%
%   The rule's goals have held, but its action was impossible.

note_skipped(Site, Reason) :-
    (   skipped(Site, Reason)
    ->  true
    ;   assertz(skipped(Site, Reason))
    ).

%!  tell_coverage is det.

tell_coverage :-
    forall(fired(Site), emit([fired, Site])),
    forall(( skipped(Site, Reason), brief_text(Reason, Text) ), emit([skipped, Site, Text])).

%!  note_choices(+Agent, +Site, +Actions:list) is det.
%
%   An agent keeps the rule that last chose each verb, and each verb with a name such as `marine`.

note_choices(_, _, []) :-
    !.
note_choices(Agent, Site, [Action|Actions]) :-
    gist(Action, Verb, Word),
    fields(agent, Agent, [choosers=Choosers]),
    (   memberchk(chose(Verb, Word, Site), Choosers)
    ->  true
    ;   exclude(is_for(Verb, Word), Choosers, Others),
        set_field(agent, Agent, choosers, [chose(Verb, Word, Site)|Others])
    ),
    note_choices(Agent, Site, Actions).

gist(queued(Action), Verb, Word) :-
    !,
    gist(Action, Verb, Word).
gist(Action, Verb, Word) :-
    functor(Action, Verb, Arity),
    (   Arity > 0,
        arg(1, Action, First),
        atom(First),
        word(_, First)
    ->  Word = First
    ;   Word = ''
    ).

is_for(Verb, Word, chose(Verb, Word, _)).

%!  tell_choosers(+Questions:list) is det.
%
%   For each chooser(Id, Verb, Word), emits the site of the rule by which that entity last chose such
%   an action, or `none`.

tell_choosers(Questions) :-
    maplist(tell_chooser, Questions).

tell_chooser(chooser(Id, Verb, Word)) :-
    entity_agents(Id, Agents),
    (   member(Kept, [Word, '']),
        member(Agent, Agents),
        fields(agent, Agent, [choosers=Choosers]),
        memberchk(chose(Verb, Kept, Site), Choosers)
    ->  emit([Site])
    ;   emit([none])
    ).
