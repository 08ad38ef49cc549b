"""The rules, and the environments that run them."""
