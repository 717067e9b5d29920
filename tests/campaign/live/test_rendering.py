from unittest.mock import patch

from campaign.live import rendering
from campaign.live.rendering import Recent, render_plain
from combat.buttons import Button
from rulesets.core.options import Preview


def test_the_same_values_are_rendered_once_and_other_values_afresh(monkeypatch):
    monkeypatch.setattr(rendering, "rendered", Recent(10_000))
    with patch.object(rendering, "render_to_string", wraps=rendering.render_to_string) as render:
        first, again, other = (
            render_plain("combat/marks.html", figure={"states": [state]})
            for state in ("<Prone>", "<Prone>", "Dying")
        )
    assert first == again == '<span class="chip foe">&lt;Prone&gt;</span>'
    assert other == '<span class="chip foe">Dying</span>'
    assert render.call_count == 2


def test_the_longest_unused_text_makes_room():
    recent, text = Recent(2_600), "é" * 500
    recent.put("a", text)
    recent.put("b", text)
    recent.get("a")
    recent.put("c", text)
    assert [recent.get(key) for key in "abc"] == [text, None, text]


def test_a_text_too_large_for_the_whole_store_is_not_kept():
    recent = Recent(500)
    recent.put("a", "x" * 1_000)
    assert recent.get("a") is None


def test_a_button_that_was_rendered_before_gets_its_own_addresses():
    for turn in (1, 2):
        urls = f"/act?turn={turn}&a", f"/choose?turn={turn}"
        html = Button("parry", "Parry", "", "", "", None, Preview(), *urls).html
        assert f'hx-post="/act?turn={turn}&amp;a"' in html
        assert f'hx-get="/choose?turn={turn}"' in html
