"""How much room the player has inside Streamlit's page."""

import pytest


@pytest.mark.parametrize(
    ("query", "scheme", "width", "height"),
    [
        ("", "light", 1280, 720),
        ("graph=breast-cancer&step=400", "dark", 1280, 720),
        ("graph=karate", "light", 1024, 768),
    ],
)
def test_the_stage_fits_a_projector(visit, query, scheme, width, height):
    player = visit(query, color_scheme=scheme, width=width, height=height)
    for name in ("surface", "chart", "play", "scrubber", "speed", "narration", "algorithm", "legend"):
        box = player.part(name).bounding_box()
        assert box["y"] >= 0 and box["y"] + box["height"] <= height and box["x"] + box["width"] <= width, name
    assert player.picture().getpixel((3, 3)) == {"light": (255, 255, 255), "dark": (16, 21, 29)}[scheme]


def test_nothing_sticks_out_at_phone_width(visit):
    player = visit("graph=karate&step=20", width=390, height=800)
    assert player.root.evaluate("root => root.scrollWidth <= root.clientWidth")
    assert player.part("surface").bounding_box()["width"] > 330
