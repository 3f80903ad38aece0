"""The one reader of typed text, for sheets, quick NPCs and the library."""
