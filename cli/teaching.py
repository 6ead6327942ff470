"""The commands of a course."""

COMMANDS = ()
