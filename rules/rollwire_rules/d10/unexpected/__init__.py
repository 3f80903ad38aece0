"""Unexpected results: what follows a natural 10. The table of the second die is in checks.py."""
