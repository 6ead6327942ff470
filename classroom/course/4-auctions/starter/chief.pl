% The chief announces every site at once, and listens to nobody.

init :- base(false, _, _, X, Y, _), send(marine, task(X, Y)).
