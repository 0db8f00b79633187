"""What the user is looking at, and how it is kept."""
