"""`sparring export --web`: the rules, the opponents and some encounters, as a package that needs no Python."""
