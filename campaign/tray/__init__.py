"""The dice tray on every campaign page."""
