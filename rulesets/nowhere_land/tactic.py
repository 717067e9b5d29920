from rulesets.core.tactic import Tactic


class StandAndFight(Tactic):
    pass
