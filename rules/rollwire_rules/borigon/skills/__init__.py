"""Attributes, Skills, and Conditions: inventing, grading, buying and learning an ability."""
