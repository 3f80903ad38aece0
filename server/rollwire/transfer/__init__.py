"""A table as a file: export, import, backups, and checking its dice."""
