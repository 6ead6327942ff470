"""A cognitive-agent connector for StarCraft II: one agent per unit, over gRPC."""
