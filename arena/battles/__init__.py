"""A battle as SMAC shows it to a learner: observations, masks, orders and rewards.

All but `in_world` work on a table of units, which may come from any game. They are here to be
compiled with the rules, since NumPy takes longer over one small battle than a whole step should.
"""
