"""Recordings: their frames, their file, and the recorder."""
