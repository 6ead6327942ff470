:- use_module(library(scout)).
:- use_module(library(militia)).
:- use_module(library(producer)).
:- use_module(library(economy)).

scoutAt(35).
