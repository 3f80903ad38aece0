"""Bringing a table from stored format 1 to format 2. `steps.py` lists what differs between them."""
