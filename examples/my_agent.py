"""An agent for either ruleset: sparring arena exalted/duel --agents examples/my_agent.py:Bully random"""

import sparring


class Bully:
    def choose(self, battle: sparring.Battle) -> sparring.Move:
        moves, decision = battle.moves(), battle.decision
        ready = battle.ruleset == "exalted" and decision and battle.fighter(decision.fighter).initiative >= 12
        liked = ["decisive" if ready else "withering", "attack", "parry", "decline", "move+toward", "end_turn"]
        return next((move for verb in liked for move in moves if move.verb == verb), moves[0])
