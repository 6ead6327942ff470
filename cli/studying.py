"""The commands for playing with people."""

COMMANDS = ()
