"""Assignments, and the marks and feedback that bots get for them."""
