"""`sparring balance`: how deadly a fight is, what would change that, and how the opponent plays it."""
