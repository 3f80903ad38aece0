"""Authentication: tokens, the host key, and a player's request to get their seat back."""
