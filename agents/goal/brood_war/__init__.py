"""What the Brood War connector meant, for our own GOAL and for the EIS jar."""
