"""All of GOAL."""
