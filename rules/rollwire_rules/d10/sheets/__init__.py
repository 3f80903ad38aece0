"""Sheets as people bring them and take them away: typed text and JSON."""
