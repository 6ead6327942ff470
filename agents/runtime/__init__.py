"""What runs agents, within their limits."""
