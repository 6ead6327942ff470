"""The rules that move a game on."""
