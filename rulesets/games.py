"""The games that a campaign can choose."""

from rulesets.core.game import Game
from rulesets.nowhere_land.game import NOWHERE_LAND

GAMES: dict[str, Game] = {game.key: game for game in [NOWHERE_LAND]}
DEFAULT_GAME = NOWHERE_LAND.key
