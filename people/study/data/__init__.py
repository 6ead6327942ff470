"""What a study stores, exports and erases."""
