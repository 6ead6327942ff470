:- dynamic home/2, enemyHome/2, searched/0, soldiers/1.

strong :- soldiers(N), N >= 24.
weak :- soldiers(N), N < 10.

% In front of our base.
rallyPoint(X, Y) :-
    home(HomeX, HomeY), enemyHome(EnemyX, EnemyY),
    X is round(HomeX + (EnemyX - HomeX) / 10),
    Y is round(HomeY + (EnemyY - HomeY) / 10).

fromHome(X, Y, Distance) :-
    home(HomeX, HomeY),
    Distance is sqrt((X - HomeX) ** 2 + (Y - HomeY) ** 2).
