"""Blind studies of whether people take a bot for a person."""
