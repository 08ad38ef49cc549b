"""An arena's standings, for people: as terminal text, as CSV and as a web page."""
