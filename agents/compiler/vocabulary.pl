:- module(sc2eis_vocabulary,
          [ percept/3,                  % ?Scope, ?Term, ?Arguments
            word/2,                     % ?Sort, ?Atom
            makes/2,                    % ?Verb, ?Type
            price/2,                    % ?Type, ?Minerals
            request/4,                  % +Action, -Queued, -Verb, -Product
            misfit/3                    % +Sort, @Value, -Wrong
          ]).
:- reexport(contract, [declared/4, keyed/1, message_fields/2, named_term/3, packable/2]).

/** <module> The percepts, actions, knowledge and atoms that programs may use

The host asserts the atoms, from the tech tree, before it loads a program.
*/

%!  word(?Sort, ?Atom) is nondet.
%
%   Atom is a documented value of Sort. A sort without words takes any atom.

%!  makes(?Verb, ?Type) is nondet.
%
%   Some unit can make Type with the action Verb.

%!  price(?Type, ?Minerals) is nondet.
%
%   What a building costs in the shipped tech tree.

:- dynamic word/2, makes/2, price/2.

%!  percept(?Scope, ?Term, ?Arguments) is nondet.
%
%   Those of declared/4 that are percepts.

percept(Scope, Term, Arguments) :-
    declared(Scope, Term, _, Arguments),
    \+ memberchk(Scope, [action, knowledge]).

%!  request(+Action, -Queued:boolean, -Verb, -Product) is det.
%
%   Verb and Product are those of the capability that Action asks for. Product is '' for none.

request(queued(Action), true, Verb, Product) :-
    !,
    request(Action, _, Verb, Product).
request(Action, false, Verb, Product) :-
    Action =.. [Name|Arguments],
    (   Name == ability
    ->  Arguments = [Verb|_],
        Product = ''
    ;   Name == follow
    ->  Verb-Product = move-''
    ;   Arguments = [Product|_],
        atom(Product)
    ->  Verb = Name
    ;   Verb-Product = Name-''
    ).

%!  misfit(+Sort, @Value, -Wrong) is nondet.
%
%   Value, as written in a program, can never be of Sort. Wrong is Sort-Part for the part at fault.

misfit(_, Value, _) :-
    var(Value),
    !,
    fail.
misfit(list(Sort), Value, Wrong) :-
    !,
    (   Value = [Head|Tail]
    ->  (   misfit(Sort, Head, Wrong)
        ;   misfit(list(Sort), Tail, Wrong)
        )
    ;   Value \== [],
        Wrong = list(Sort)-Value
    ).
misfit(Sort, Value, number-Value) :-
    memberchk(Sort, [integer, number, cell]),
    !,
    \+ number(Value),
    \+ compound(Value).
misfit(Sort, Link, _) :-
    memberchk(Sort, [ability, usable]),
    atom(Link),
    sub_atom(Link, _, _, _, /),
    !,
    fail.
misfit(Sort, Value, Sort-Value) :-
    \+ \+ word(Sort, _),
    \+ word(Sort, Value).
