"""The games that a campaign can choose."""

from rulesets.combat_tokens.game import COMBAT_TOKENS
from rulesets.core.game import Game
from rulesets.custom.game import CUSTOM
from rulesets.metanoia.game import METANOIA
from rulesets.mettle_threat.game import METTLE_AND_THREAT
from rulesets.nowhere_land.game import NOWHERE_LAND

GAMES: dict[str, Game] = {
    game.key: game for game in [NOWHERE_LAND, METTLE_AND_THREAT, METANOIA, COMBAT_TOKENS, CUSTOM]
}
DEFAULT_GAME = NOWHERE_LAND.key
