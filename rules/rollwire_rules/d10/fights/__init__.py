"""Fights: rounds on the game clock, an order of going, and actions counted from Speed Factor."""
