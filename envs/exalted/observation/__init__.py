"""What a policy sees of an Exalted fight."""
