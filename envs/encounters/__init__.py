"""The encounter format: catalogs, validation, and saved fights."""
