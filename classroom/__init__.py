"""Scenarios, grading, tournaments and studies."""
