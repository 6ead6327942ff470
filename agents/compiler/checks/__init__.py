"""Finds what is legal and yet cannot work as it was meant."""
