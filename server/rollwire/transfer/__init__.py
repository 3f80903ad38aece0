"""A table as a file: export, import, daily backups, and checking its dice."""
