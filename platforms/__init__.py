"""What connects sc2eis to other people's tools."""
