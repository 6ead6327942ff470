act(morph(archon)) :- self(Me, highTemplar), own(id: Partner, type: highTemplar), Partner \== Me.

:- use_module(library(soldier)).
