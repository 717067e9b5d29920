"""One search over a campaign. A source gives it only what the viewer may read."""
