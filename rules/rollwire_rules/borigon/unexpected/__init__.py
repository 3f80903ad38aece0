"""Unexpected results: what follows a natural 10. The roll itself is in checks.py."""
