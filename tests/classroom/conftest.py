from marking import games, here  # noqa: F401
