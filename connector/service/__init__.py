"""The side that faces hosts and watchers, over gRPC."""
