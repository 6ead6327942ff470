:- use_module(library(soldier)).
