"""An entry for the AI Arena ladder: making it, trying it, and what runs in it."""
