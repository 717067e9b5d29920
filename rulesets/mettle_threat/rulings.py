"""The rulings that have no setting, in brief. docs/games/mettle-and-threat.md has them all."""

RULINGS = {
    "Rolls": (
        "A stat’s Weak DC is 20 − 2 × the stat, at least 2, and its Strong DC is 20 − the stat. "
        "A sheet can type over both.",
        "More helping tags than hindering is Controlled, the higher of 2d20. Fewer is Desperate, "
        "the lower. The GM may set position outright.",
        "A natural 20’s Mettle and a natural 1’s Threat replace the tier’s own gain.",
        "A spell rolls as any action does, and its die counts whatever the tier. It reaches Far, "
        "and Armor comes off its damage.",
    ),
    "Fights": (
        "All monsters share one place in the order, and ties go to the party.",
        "On a map, Close is the next hex and Near is 6 hexes, which is one move.",
        "A monster attacks as far as its Zone. Bare hands deal d4.",
        "Finesse allows Reflex in melee. Reloading takes a move, and drawing is free.",
        "Prone, grappled, disarmed, wavering, cover and an exploited Weakness are each one tag.",
    ),
    "Morale": (
        "It is checked once: when half the monsters are down, or a lone one is at half HP.",
        "Its DCs are 5 and 10 + the leader’s Willpower, and it moves neither pool.",
    ),
    "Harm, slots and rest": (
        "An attack on someone dying marks their death clock.",
        "Stress stops at 10 and has no effect of its own. A long rest removes 1.",
        "Being over capacity is a hindering tag on Vigor and Reflex rolls.",
    ),
}
