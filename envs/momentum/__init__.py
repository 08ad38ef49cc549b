"""The Momentum ruleset: actions, tags and reactions that draw on one pool."""
