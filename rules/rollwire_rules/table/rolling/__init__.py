"""The one way to act: `roll` prepares an attempt, the dice settle it, and its consequences follow."""
