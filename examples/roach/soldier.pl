:- use_module(library(producer)).
:- use_module(library(economy)).
:- use_module(library(soldier)).
