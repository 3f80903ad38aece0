"""What lasts: modifiers, hung effects, gifts in effect and conditions that have taken hold."""
