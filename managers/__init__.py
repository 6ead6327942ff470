"""What managers direct a team with."""
