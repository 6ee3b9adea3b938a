"""Every other browser test uses Chromium."""

import pytest
from marionette_driver.keys import Keys

from graphtron import generate, run
from tests.support.firefox import FIREFOX, firefox_tab

_BLUE_AND_ORANGE = """const [canvas] = arguments, counts = [0, 0];
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
for (let at = 0; at < data.length; at += 4) {
    counts[0] += data[at + 2] > data[at] + 80;
    counts[1] += data[at] > data[at + 2] + 80;
}
return counts;"""


@pytest.fixture(scope="module")
def firefox(unavailable, tmp_path_factory):
    if not FIREFOX:
        unavailable("Firefox is not on PATH. Install it, such as with `sudo apt-get install firefox-esr`.")
    with firefox_tab(str(tmp_path_factory.mktemp("firefox"))) as tab:
        yield tab


def test_the_player_steps_and_draws(firefox, address):
    trace = run(generate("karate"))
    firefox.driver.navigate(f"{address}/?graph=karate")
    firefox.find('[data-testid="player"][data-step="0"]')
    firefox.part("forward").click()
    firefox.expect_text("position", "Step 1 of 34")
    firefox.press(Keys.END)
    firefox.expect_text("position", "Step 34 of 34")
    assert firefox.part("mistakes").text == str(trace.mistakes)
    assert firefox.part("degreeSum").text == f"{trace.degree_sum:g}"
    assert min(firefox.driver.execute_script(_BLUE_AND_ORANGE, [firefox.part("nodeLayer")], sandbox=None)) > 200


def test_a_lesson_takes_a_guess_and_shows_the_answer(firefox, address):
    firefox.driver.navigate(f"{address}/lessons?lesson=star")
    firefox.find('[data-testid="lesson"][data-ready="true"]')
    firefox.find('[data-part="options"] button').click()
    firefox.expect_text("explanation", "Answer: 9.")
    firefox.expect_text("figures", "Mistakes9")
