"""What a table keeps ready: abilities, packages, gear, heroes, creatures and encounters."""
