"""How the arena's rules become machine code.

A rule is a Python function over records, marked `@compiled`. Numba compiles them all once for an
installation, and later processes load the result without importing numba, which takes longer than
the rules of a whole game.
"""
