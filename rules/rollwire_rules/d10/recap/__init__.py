"""What the d10 games add to the recap of a session."""
