"""The parts of `speed.py`. Each prints a table."""
