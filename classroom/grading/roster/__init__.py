"""A learning platform's own gradebook, which is given back filled in."""
