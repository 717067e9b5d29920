"""Playing on the map: its tokens, the hexes that can be picked, and pings."""
