% The type of unit that makes a unit, an add-on or an upgrade.

maker(Product, Maker) :- costs(Product, _, _, _, _, [Maker|_]).
