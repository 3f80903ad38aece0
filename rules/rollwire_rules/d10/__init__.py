"""What both games play on: abilities, the d10 roll, modifiers, requests, gear, fights, sheets."""
