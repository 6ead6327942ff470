:- use_module(library(producer)).
:- use_module(library(economy)).
