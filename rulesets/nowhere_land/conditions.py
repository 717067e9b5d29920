from rulesets.core.conditions import ConditionKind

CONDITIONS = {
    "prone": ConditionKind(
        "Prone", "−2 dice on melee attacks and parries, no dodging, and a crawl of 1 hex."
    ),
    "defending": ConditionKind(
        "Defending", "+4 TN to be hit and 2 less damage, but no attacks and only 1 hex of movement."
    ),
    "stunned": ConditionKind("Stunned", "Loses the next turn, and all reactions until then."),
    "restrained": ConditionKind("Restrained", "Can't move or dodge."),
    "advantage": ConditionKind("Advantage", "+2 dice on every check.", outlasts_fight=True),
    "disadvantage": ConditionKind("Disadvantage", "−2 dice on every check.", outlasts_fight=True),
}
