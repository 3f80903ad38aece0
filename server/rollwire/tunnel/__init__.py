"""A public https address for this machine, through Cloudflare's `cloudflared`."""
