"""Recordings, and the web page that shows a game and its minds."""
