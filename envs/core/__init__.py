"""All that the rulesets share."""
