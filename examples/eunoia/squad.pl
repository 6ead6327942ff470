% A squad has no unit. It knows where its members are from their reports, and posts its orders.
% New units join the garrison, which hands its members to the vanguard when it wins an attack.

:- include(bids).
:- dynamic centre/2, strength/1.

event :-
    findall(X-Y, received(_, here(X, Y)), Places), Places \== [],
    pairs_keys_values(Places, Xs, Ys), median(Xs, MidX), median(Ys, MidY),
    once(closestTo(MidX, MidY, X, Y, member(X-Y, Places))), length(Places, N),
    delete([centre(_, _), strength(_)]), insert([centre(X, Y), strength(N)]),
    self(_, Squad), post(centre(Squad), at(X, Y), 3), startTimer(reports, 3).

median(Numbers, Median) :-
    msort(Numbers, Sorted), length(Sorted, N), Half is N // 2, nth0(Half, Sorted, Median).

members(N) :- timerRunning(reports), strength(N).

% The nearer squad defends, but a large threat needs the stronger one.
worth(defend, _, Value) :-
    members(N), centre(X, Y), posted(threat, at(ThreatX, ThreatY, Size)),
    distance(X, Y, ThreatX, ThreatY, Far), Value is 6 * min(N, Size) - Far.
worth(attack, _, Value) :-
    members(N), \+ timerRunning(defending), self(_, Squad),
    (   Squad == vanguard -> Value = 1
    ;   N >= 14, \+ posted(threat, _), Value = 2
    ).

perform(defend, []) :-
    posted(threat, at(X, Y, _)), self(_, Squad), post(order(Squad), at(X, Y), 5),
    startTimer(defending, 5).
perform(attack, []) :-
    posted(objective, Place), post(order(vanguard), Place, 8),
    forall(self(_, garrison), (send(army, march), cancelTimer(reports))).
