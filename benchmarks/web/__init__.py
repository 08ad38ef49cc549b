"""How a web export compares with Python, and what it costs."""
