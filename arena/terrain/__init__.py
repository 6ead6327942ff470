"""Generated and captured maps, and the ways across them."""
