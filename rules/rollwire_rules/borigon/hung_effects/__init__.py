"""Hung Effects: results that last, and what their duration costs."""
