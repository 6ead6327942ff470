:- use_module(library(scout)).
:- use_module(library(militia)).
:- use_module(library(producer)).
:- use_module(library(economy)).

scoutAt(70).

placement(Type, build(Type, near(X, Y))) :-
    ( Type = shieldBattery ; Type = pylon, count(pylon, 2) ), posted(rally, X-Y).
