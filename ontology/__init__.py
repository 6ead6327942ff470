"""What the game fixes: names, costs and the tech tree."""
