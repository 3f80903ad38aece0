"""In Media Res's *Options* chapter."""
