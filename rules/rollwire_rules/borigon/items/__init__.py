"""Using Items for Modifiers: carrying them, crafting them, and their plus in a roll."""
