"""Turns an agent's action into game commands, or into a reason why not."""
