"""The exact solver for small duels.

`exploring` walks the real engine into a `graph` of `positions`, and `induction` values it round by
round. `judging` holds an agent against the result, `optimal` plays it, and `solution` is the front.
"""
