"""Characters from other tools, as fighters in our format. No engine may import this package."""

from sparring.envs.importing.reading import Imported, import_fighters

__all__ = ["Imported", "import_fighters"]
