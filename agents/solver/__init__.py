"""The exact solver for small duels. Start with `solution`.

`enumeration` runs the engine to build a `graph` of `positions`, and `induction` values it round by
round. `exploitability` measures an agent against the result, and `optimal` plays it.
"""
