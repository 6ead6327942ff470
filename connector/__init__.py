"""The game-side process: the game link, entities, subscriptions, the frame loop and the service."""
