"""Bots against each other: round robins, leagues, ratings and their results page."""
