"""The games that a campaign can choose."""

from rulesets.combat_tokens.game import COMBAT_TOKENS
from rulesets.core.game import Game
from rulesets.nowhere_land.game import NOWHERE_LAND

GAMES: dict[str, Game] = {game.key: game for game in [NOWHERE_LAND, COMBAT_TOKENS]}
DEFAULT_GAME = NOWHERE_LAND.key
