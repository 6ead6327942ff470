% The type of unit that makes a unit, an add-on or an upgrade.

maker(Product, Maker) :- costs(name: Product, required: [Maker|_]).
