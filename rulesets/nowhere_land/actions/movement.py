"""Getting about with no map."""

from rulesets.core.groups import FAR
from rulesets.core.options import Choice, Target
from rulesets.nowhere_land.fighter import Fighter
from rulesets.nowhere_land.moves import MAJOR, MOVE, Move

RESTRAINED = "Restrained: can't move."


class Walk(Move):
    cost = MOVE
    group = "Movement"

    def hindrance(self) -> str | None:
        if self.actor.has("restrained"):
            return RESTRAINED
        return None if self.actor.movement else "This turn's movement is spent."

    def short_of(self, hexes: int) -> str | None:
        """Why the actor can't cover this many hexes now."""
        for condition in ("prone", "defending"):
            if self.actor.has(condition) and hexes + self.actor.hexes_moved > 1:
                return f"{condition.title()}: only 1 hex of movement."
        return None if self.actor.movement >= hexes else "Too little movement is left."

    @property
    def stride(self) -> int:
        """The least that counts as one move. It is half of Speed, so one can stand up and go."""
        return max(self.actor.sheet.speed // 2, 1)

    def spend(self, hexes: int) -> None:
        hexes = min(hexes, self.actor.movement)
        self.actor.movement -= hexes
        self.actor.hexes_moved += hexes


class Approach(Walk):
    key = "approach"
    label = "Move closer"
    reminder = "Near takes one move to close, and Far three. From Adjacent, enter their space."
    target_prompt = "To whom?"

    def targets(self) -> list[Target]:
        return self.aim_at(self.others())

    def refusal_against(self, target: Fighter) -> str | None:
        ground = self.scene.fight.ground
        if ground.share_space(self.actor.id, target.id):
            return "Already in the same space."
        return self.short_of(self.stride if ground.gap(self.actor.id, target.id) else 1)

    def fits_the_moment(self) -> bool:
        return bool(self.actor.movement) and not self.scene.enemies_beside(self.actor)

    def resolve(self, choice: Choice) -> None:
        ground, actor, other = self.scene.fight.ground, self.actor, self.scene.get(choice.target)
        if gap := ground.gap(actor.id, other.id):
            self.spend(actor.sheet.speed)
            ground.put_at(actor.id, other.id, gap - 1)
        else:
            self.spend(1)
            ground.put_with(actor.id, other.id)
        where = ground.describe(actor.id, other.id)
        self.scene.tell("move", f"{actor.tag} closes on {other.tag}: {where}.")


class Withdraw(Walk):
    key = "withdraw"
    label = "Move away"
    reminder = "One move further off: from Adjacent to Near, and on to Far."
    target_prompt = "From whom?"

    def targets(self) -> list[Target]:
        return self.aim_at(self.others())

    def refusal_against(self, target: Fighter) -> str | None:
        if self.scene.fight.ground.gap(self.actor.id, target.id) >= FAR:
            return "Already Far."
        return self.short_of(self.stride)

    def resolve(self, choice: Choice) -> None:
        ground, actor, other = self.scene.fight.ground, self.actor, self.scene.get(choice.target)
        self.spend(actor.sheet.speed)
        ground.put_at(actor.id, other.id, min(ground.gap(actor.id, other.id) + 1, FAR))
        where = ground.describe(actor.id, other.id)
        self.scene.tell("move", f"{actor.tag} draws back from {other.tag}: {where}.")


class Dash(Move):
    key = "dash"
    label = "Dash"
    cost = MAJOR
    group = "Movement"
    reminder = "Move your Speed again."

    def hindrance(self) -> str | None:
        return RESTRAINED if self.actor.has("restrained") else None

    def fits_the_moment(self) -> bool:
        actor = self.actor
        return actor.major and not actor.movement and not self.scene.enemies_beside(actor)

    def resolve(self, choice: Choice) -> None:
        self.actor.movement += self.actor.sheet.speed
        self.scene.tell("move", f"{self.actor.tag} dashes.")


class StandUp(Move):
    key = "stand"
    label = "Stand up"
    cost = MOVE
    group = "Movement"
    reminder = "Takes half your Speed."

    @property
    def hexes(self) -> int:
        return -(-self.actor.sheet.speed // 2)

    def hindrance(self) -> str | None:
        return None if self.actor.movement >= self.hexes else "Too little movement is left."

    def fits_the_moment(self) -> bool:
        return True

    def resolve(self, choice: Choice) -> None:
        self.actor.movement = max(self.actor.movement - self.hexes, 0)
        self.actor.remove_condition("prone")
        self.scene.tell("move", f"{self.actor.tag} stands up.")
