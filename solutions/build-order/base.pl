act(morph(orbitalCommand)) :- count(orbitalCommand, 0).
act(train(scv)) :- \+ posted(next, orbitalCommand-_).
