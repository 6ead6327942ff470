:- module(sc2eis_coverage,
          [ fired_goal/4,               % ?Agent, ?Number, ?Site, -Goal
            note_skipped/2,             % +Site, +Reason
            tell_choosers/1,            % +Questions
            tell_coverage/0
          ]).
:- use_module(library(apply), [exclude/3, maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../compiler/vocabulary', [word/2]).
:- use_module(reports).
:- use_module(state/agent).

/** <module> Which rules have fired in a game, and which one chose an action

This runs in every game, so what is no news costs no inference. In a file that imports this one:

    note_fired(Agent, Number, Site)     the rule with that number and site has fired
    note_chosen(Agent, Site, Actions)   the rule at Site has chosen those actions
*/

:- dynamic fired/1, skipped/2.

sc2eis_records:macro(note_fired(Agent, Number, Site), Goal) :-
    sc2eis_coverage:fired_goal(Agent, Number, Site, Goal).
sc2eis_records:macro(note_chosen(Agent, Site, Actions),
                     (   \+ \+ fields(agent, Agent, [latest=Site-Actions])
                     ->  true
                     ;   sc2eis_coverage:new_choice(Agent, Site, Actions)
                     )).

%!  fired_goal(?Agent, ?Number, ?Site, -Goal) is det.
%
%   Goal is what note_fired/3 stands for.

fired_goal(Agent, Number, Site, Goal) :-
    fields(agent, Record, [fired=Bits]),
    Goal = (   Agent = Record,
               Bits >> Number /\ 1 =:= 1
           ->  true
           ;   sc2eis_coverage:first_firing(Agent, Number, Site)
           ).

first_firing(Agent, Number, Site) :-
    fields(agent, Agent, [fired=Bits]),
    More is Bits \/ 1 << Number,
    set_field(agent, Agent, fired, More),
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

% An agent keeps the rule that last chose each verb, and each verb with a name such as `marine`.
new_choice(Agent, Site, Actions) :-
    maplist(note_chooser(Agent, Site), Actions, Patterns),
    set_field(agent, Agent, latest, Site-Patterns).

note_chooser(Agent, Site, queued(Action), queued(Pattern)) :-
    !,
    note_chooser(Agent, Site, Action, Pattern).
note_chooser(Agent, Site, Action, Pattern) :-
    functor(Action, Verb, Arity),
    functor(Pattern, Verb, Arity),
    (   Arity > 0,
        arg(1, Action, Word),
        atom(Word),
        word(_, Word)
    ->  arg(1, Pattern, Word)
    ;   Word = ''
    ),
    fields(agent, Agent, [choosers=Choosers]),
    (   memberchk(chose(Verb, Word, Site), Choosers)
    ->  true
    ;   exclude(is_for(Verb, Word), Choosers, Others),
        set_field(agent, Agent, choosers, [chose(Verb, Word, Site)|Others])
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
