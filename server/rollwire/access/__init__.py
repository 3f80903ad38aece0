"""Who may come in: tokens, the host key, and being let back into a seat."""
