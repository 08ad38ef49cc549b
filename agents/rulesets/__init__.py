"""What the agents know of each built-in ruleset: its scripts, reasons, balance dials and styles."""
