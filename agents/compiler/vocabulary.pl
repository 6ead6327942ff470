:- module(sc2eis_vocabulary,
          [ declared/4,                 % ?Kind, ?Term, ?Field, ?Arguments
            percept/3,                  % ?Scope, ?Term, ?Arguments
            word/2,                     % ?Sort, ?Atom
            makes/2,                    % ?Verb, ?Type
            packable/3,                 % ?Action, ?Number, ?Arguments
            same_key/2,                 % +Percept, -Pattern
            misfit/3                    % +Sort, @Value, -Wrong
          ]).

/** <module> The percepts, actions, knowledge and atoms that programs may use

The host asserts all of them from the contract and the tech tree before it loads a program.
*/

%!  declared(?Kind, ?Term, ?Field, ?Arguments) is nondet.
%
%   Term is the most general term of a declaration, which is Field in the contract. Kind is
%   `action`, `knowledge`, or a percept's scope: `local`, `localOnRequest` or `global`. Arguments
%   pairs each variable of Term with its sort, in order.

%!  word(?Sort, ?Atom) is nondet.
%
%   Atom is a documented value of Sort. A sort without words takes any atom.

%!  makes(?Verb, ?Type) is nondet.
%
%   Some unit can make Type with the action Verb.

%!  packable(?Action, ?Number, ?Arguments) is nondet.
%
%   The arguments of Action are all numbers, and Number is its field number in the contract.

%!  same_key(+Percept, -Pattern) is semidet.
%
%   Percept is keyed, and replaces what matches Pattern.

:- dynamic declared/4, word/2, makes/2, packable/3, same_key/2.

%!  percept(?Scope, ?Term, ?Arguments) is nondet.
%
%   Those of declared/4 that are percepts.

percept(Scope, Term, Arguments) :-
    declared(Scope, Term, _, Arguments),
    \+ memberchk(Scope, [action, knowledge]).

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
        Wrong = list-Value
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
