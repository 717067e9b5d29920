import random

import pytest

from campaign.journal.passages import carry_over, open_text, parts


def secrets(body):
    return [part.text.strip() for part in parts(body) if part.is_secret]


@pytest.mark.parametrize(
    ("body", "seen"),
    [
        ("One\n\n:::secret\nX\n:::\n\nTwo", "One\n\nTwo"),
        ("- one\n:::secret\nX\n:::\n- two", "- one\n- two"),
        ("Kind. :::secret X::: Tall.", "Kind. Tall."),
        ("One\n::: SECRET\nX", "One"),
        (":::secret X :::secret X ::: X ::: Two", "Two"),
        ("```\n:::secret\nX\n:::\n```", "```\n```"),
        ("One ::: two", "One ::: two"),
    ],
)
def test_players_get_neither_a_passage_nor_its_gap(body, seen):
    assert open_text(body) == seen


def test_a_passage_stays_after_the_line_that_it_followed():
    body = "Inn\n\n:::secret\nX\n:::\n\nWell"
    assert carry_over(body, "Gate\n\nInn\n\nWell") == "Gate\n\nInn\n:::secret\nX\n:::\n\nWell"


def test_no_edit_loses_a_passage_or_comes_back_altered():
    dice = random.Random(6)
    plain = ["inn", "well", "\n", "\n", "\n\n", " ", "- ", ":::", ":", "```"]
    for _ in range(2000):
        body = "".join(dice.choices([*plain, ":::secret X", "\n:::secret\nY\n:::\n"], k=12))
        typed = "".join(dice.choices(plain, k=dice.randrange(12))).strip()
        edited = "\n".join(line.rstrip() for line in typed.splitlines())
        merged = carry_over(body, edited)
        assert open_text(merged) == edited
        assert secrets(merged) == secrets(body)
