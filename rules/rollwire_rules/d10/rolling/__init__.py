"""The one way to act: `roll` goes through the phases in phases.py, and is then settled."""
