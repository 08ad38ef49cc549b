"""Battle plans: cards that tell a game master how to play each foe."""
