"""How a sheet is laid out for reading and editing."""

from dataclasses import replace

from rulesets.core.creature import Section
from rulesets.core.events import Modifier, Sum, add_up
from rulesets.core.inputs import Input, Number, Pick, Toggle
from rulesets.nowhere_land.house_rules import HouseRules
from rulesets.nowhere_land.sheet import COMMON_SKILLS, ESSENCES, MAX_SKILL, TRACKS, Sheet

FIGHTING_SKILLS = ("skill.martial_prowess", "skill.athletics")
SIZES = (("small", "Small"), ("medium", "Medium"), ("large", "Large"))


def sections(sheet: Sheet, rules: HouseRules) -> list[Section]:
    boons: list[Input] = [
        Toggle("scout", "Scout", sheet.scout, help="While on watch, the party can't be surprised."),
        Toggle(
            "emergency_care",
            "Emergency Care",
            sheet.emergency_care,
            help="Stabilises the dying with no roll.",
        ),
        Pick("size", "Size", sheet.size, choices=SIZES),
        *_overrides(sheet),
        Toggle("stable", "Stable", sheet.stable, folded=True, gm_only=True),
        Toggle("dead", "Dead", sheet.dead, folded=True, gm_only=True),
    ]
    return [
        Section("Essences", _essences(sheet), _derived(sheet, rules)),
        Section("Skills", _skills(sheet)),
        Section("Traits", boons),
    ]


def essentials(sheet: Sheet) -> list[Input]:
    skills = [replace(skill, folded=skill.key not in FIGHTING_SKILLS) for skill in _skills(sheet)]
    size = Pick("size", "Size", sheet.size, choices=SIZES, folded=True)
    return [*_essences(sheet), *skills, size, *_overrides(sheet)[:2]]


def as_starting(entry: Input) -> Input:
    if isinstance(entry, Number) and entry.key in ESSENCES:
        return replace(entry, low=1, high=5)
    return entry


def melee_tn(sheet: Sheet, rules: HouseRules) -> int:
    return rules.melee_tn_per_forma * sheet.forma


def _essences(sheet: Sheet) -> list[Input]:
    return [Number(key, key.title(), sheet.rating(key), high=10) for key in ESSENCES]


def _skills(sheet: Sheet) -> list[Input]:
    keys = [*COMMON_SKILLS, *sorted(sheet.skills.keys() - COMMON_SKILLS.keys())]
    return [
        Number(f"skill.{key}", skill.name, skill.rank, high=MAX_SKILL, help=skill.essence.title())
        for key in keys
        if (skill := sheet.skills.get(key))
    ]


def _overrides(sheet: Sheet) -> list[Input]:
    labels = {"speed": "Speed"} | {track: f"Most {track.title()}" for track in TRACKS}
    return [
        Number(
            f"{key}_override",
            label,
            getattr(sheet, f"{key}_override"),
            help="0 follows the rules.",
            folded=True,
            gm_only=True,
        )
        for key, label in labels.items()
    ]


def _derived(sheet: Sheet, rules: HouseRules) -> list[Sum]:
    forma = Modifier(name="Forma", amount=sheet.forma)
    speed = [
        Modifier(name="Base", amount=6),
        Modifier(
            name="Set by hand" if sheet.speed_override else f"Forma {sheet.forma}",
            amount=sheet.speed - 6,
            house_rule=not sheet.speed_override,
        ),
    ]
    tn = Modifier(
        name=f"{rules.melee_tn_per_forma} × Forma", amount=melee_tn(sheet, rules), house_rule=True
    )
    return [
        add_up("Initiative dice", [forma, Modifier(name="Anima", amount=sheet.anima)], at_least=1),
        add_up("Melee TN", [tn]),
        add_up("Speed", speed),
        add_up("Most Load", [forma, Modifier(name="Base", amount=3)]),
    ]
