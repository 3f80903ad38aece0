"""The chapter's examples, and the table's own, as abilities to pick from."""
