"""Finds wrong names, and what is legal and yet cannot work as it was meant."""
