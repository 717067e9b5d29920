"""Where everyone is: in loose groups, or on a hex map."""
