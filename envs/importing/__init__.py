"""What the importers share. They turn characters from other tools into fighters in our format."""
