:- use_module(library(producer)).
:- use_module(library(wall)).
:- use_module(library(economy)).
