"""Where the chapter is silent, in brief. docs/games/metanoia.md has all the rulings."""

RULINGS = {
    "Rolls": (
        "Any gap in Realm moves the mark for a success by 2, however wide the gap is.",
        "A pool holds 7 dice in all. Your own extra dice make way for those from allies.",
        "A weapon’s or an ability’s die is one of the extra dice, and your usual die fills the "
        "other free places until you pick others.",
        "A target rolls to resist, unless the GM sets a threshold. That roll brings no boons or "
        "complications. Someone at 0 Strain has a threshold of 0.",
        "Strain from a Magnitude of 0 or less ignores armor and makes no wound.",
        "Adjacent, for a boon or a complication, is within Melee (2) of the roller or the target.",
        "A foe’s fixed threshold shows in the odds, as does whether its Realm is higher or lower.",
        "Each ally adds dice once to a roll. Dice that aren’t rolled are gone when the turn ends.",
        "Outside a fight, the table settles what boons and complications do.",
    ),
    "Range and zones": (
        "A group stands within Immediate (1). The two sides start at Around (5).",
        "A move changes the band to one group. The group left behind is as many steps away as "
        "were taken, and other bands stay. Whoever joins a group takes on its bands.",
        "Zones form by chains of bands up to Nearby (4). The fallen count, but a hidden foe links "
        "no one.",
        "Every weapon and remedy reaches its whole zone. An ability keeps to its own band.",
        "Focused Awareness projects as far as the ability’s own band.",
    ),
    "Turns": (
        "Everyone has one turn in a round, which is what ends a chain of responses.",
        "Whoever a resolution is aimed at responds, even to a miss. The actor orders several.",
        "A response may jump to another zone, and play then returns.",
        "Shift Tempo changes who goes first among those still to act.",
        "A round lasts 6 seconds.",
        "Changing Awareness is a free action, and using an item is a resolution.",
        "With no free action left, one can be taken as the turn’s resolution.",
    ),
    "Harm and rest": (
        "A wound is rated at the Strain that got past the armor. With no free slot, it adds to "
        "the lowest wound.",
        "At 0 Strain with no wound you are incapacitated.",
        "The dying die as the next round ends. Anyone in their zone can stabilise them with a "
        "resolution and no roll. A new wound undoes that.",
        "A rest counts for the world day on which it begins. A scheduled one fills Strain first.",
        "The gear in the catalogue is ours. Going over the party’s slots only brings a warning.",
    ),
}
