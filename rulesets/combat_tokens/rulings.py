"""The rulings that have no setting, in brief. docs/games/combat-tokens.md has them all."""

RULINGS = {
    "Turns": (
        "Initiative ties go to Agility, then to players. The surprised miss round one.",
        "An enemy that wins initiative opens for free, and has then acted in that round.",
        "The round’s last player picks someone else to open the next.",
        "The main action can buy a second move. Drawing or using an item is the quick action.",
    ),
    "Tokens": (
        "An empty pool gains one as every round starts, the first included.",
        "One enemy may cut in at each hand-off. One that has acted costs 2, however often.",
        "A Light Hit earns its Token whatever the target does about it. Enemies’ rolls earn none.",
        "Only the d20 has a natural 1: the dice for initiative, injuries and dying earn nothing.",
        "Everyone sees the pool, and it ends with the fight.",
    ),
    "Attacks and checks": (
        "A hex is 2 m. With no map, each move between two groups is 8 m.",
        "Partial cover adds 2 to Defense against shots. Total cover stops them.",
        "Players see a foe’s Defense, but not what it is made of.",
        "Bare hands deal 1/2/3. Ammunition isn’t counted.",
        "A check is d20 + attribute, with Proficiency if trained. A natural 1 fails.",
        "The surprised and the fallen can’t spend Guard.",
    ),
    "Injuries and rest": (
        "The hit that takes the last HP leaves no injury. Later ones do.",
        "A Dodge lowers the injury with the hit. A Block that stops all damage prevents it.",
        "A Severe injury has no penalty of its own. The dying can’t act.",
        "Stabilising takes an adjacent ally’s main action and no roll. Any rest does it too.",
        "The stable are out of the fight until they regain HP.",
        "A rest’s two benefits may be the same one twice. HP returns before an injury is mended.",
    ),
}
