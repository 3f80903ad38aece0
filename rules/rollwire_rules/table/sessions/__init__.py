"""Game sessions, and the recap that is made of each."""
