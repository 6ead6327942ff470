:- module(sc2eis_percept_readers,
          [ reader/4                    % +Kind, +Term, +Site, -Goal
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../../compiler/vocabulary').
:- use_module('../sleeping').
:- use_module(agent).
:- use_module(percept_store).
:- use_module(round, []).

/** <module> How agents read percepts

Each percept has a predicate here, with the site of its goal as one more argument. These goals are
expanded in line, for the runtime's own use:

    local_facts(Agent, Name, Facts)         Agent reads the list of its local percepts of that name
    local_facts(Agent, Name, Topic, Facts)  the same, of which it needs only a narrower topic
*/

%!  reader(+Kind, +Term, +Site, -Goal) is det.
%
%   Goal reads a percept or knowledge for the running agent. Site is where any error is, or `none`.
%   If it is `optional`, a percept without a subscription is no error, and does not hold.

reader(knowledge, Fact, _, sc2eis_facts:Fact) :-
    !.
reader(_, Percept, Site, sc2eis_percept_readers:Goal) :-
    Percept =.. [Name|Arguments],
    Goal =.. [Name, Site|Arguments].

sc2eis_records:macro(local_facts(Agent, Name, Facts), local_facts(Agent, Name, Name, Facts)).
sc2eis_records:macro(local_facts(Agent, Name, Topic, Facts),
                     ( await(Agent, Bit),
                       fields(agent, Agent, [percepts=Percepts]),
                       arg(Slot, Percepts, Stored),
                       ( Stored == unsent -> throw(problem(unsent, [Name])) ; Facts = Stored )
                     )) :-
    topic(Topic, Bit),
    local_slot(Name, Slot).

term_expansion(readers, Clauses) :-
    findall((Head :- current(agent, Agent), Check, Read),
            ( percept(Scope, Percept, _),
              reader(Scope, Percept, Site, _:Head),
              functor(Percept, Name, _),
              check(Scope, Name, Agent, Site, Check),
              reading(Scope, Name, Agent, Percept, Read)
            ),
            Clauses).

check(Scope, Name, Agent, Site, Check) :-
    (   Scope == local
    ->  Check = true
    ;   topic(Name, Bit),
        Check = ( fields(agent, Agent, [subscribed=Bits]),
                  ( Bits /\ Bit =\= 0 -> true ; unsubscribed(Name, Site) )
                )
    ).

reading(global, Name, Agent, Percept, (await(Agent, Bit), Read)) :-
    !,
    topic(Name, Bit),
    global_reading(Name, Percept, Read).
reading(_, Name, Agent, Percept,
        ( local_facts(Agent, Name, Facts),
          ( Facts = [Only] -> Only = Percept ; member(Percept, Facts) )
        )).

global_reading(resources, resources(Minerals, Gas, Used, Total), Read) :-
    !,
    Read = ( sc2eis_facts:resources(Minerals0, Gas0, Used0, Total),
             fields(round, [spent=spent(M, G, S)]),
             Minerals is Minerals0 - M,
             Gas is Gas0 - G,
             Used is Used0 + S
           ).
global_reading(Name, Percept, Read) :-
    keyed(Name),
    !,
    table_variable(Name, Variable),
    arg(1, Percept, Key),
    Read = ( nb_getval(Variable, Table),
             Table = table(Rows, ByKey),
             (   var(Key)
             ->  arg(_, Rows, Percept)
             ;   ( integer(Key) -> abs(Key) =< 0x7fffffff ; atom(Key) ),
                 get_dict(Key, ByKey, Row),
                 Row = Percept
             )
           ).
global_reading(_, Percept, sc2eis_facts:Percept).

unsubscribed(Name, Site) :-
    Site \== optional,
    forall(Site \== none, nb_linkval(sc2eis_site, Site)),
    fields(agent, [kinds=[Type|_]]),
    throw(problem(unsubscribed, [Name, Type])).

readers.
