"""The capture gate: from what a human typed to the few statements worth remembering."""
