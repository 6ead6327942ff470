"""A match's child processes, from both sides."""
