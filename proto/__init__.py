"""The gRPC contract, its generated stubs, and what is derived from its declarations."""
