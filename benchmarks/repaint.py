"""A player step at 3,000 nodes beside one at 30, from the click until the frame is drawn."""

from benchmarks.timing import ratio
from tests.support.app import chromium, served
from tests.support.player import PlayerPage

# Each click comes just after a frame, so neither size gains from where the click falls between two frames.
# Reading a pixel of each canvas makes Chromium finish drawing it, and gives the work without the wait for a frame.
_STEPS = """async (root, [button, count, untilFrame]) => {
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const canvases = root.querySelectorAll("canvas[data-part]");
    let total = 0;
    for (let step = 0; step < count; step++) {
        await painted();
        const [before, start] = [root.dataset.step, performance.now()];
        root.querySelector(`[data-part="${button}"]`).click();
        if (untilFrame) await painted();
        else for (const canvas of canvases) canvas.getContext("2d").getImageData(0, 0, 1, 1);
        root.getBoundingClientRect();
        total += performance.now() - start;
        if (root.dataset.step === before) throw new Error("The click did not step.");
    }
    return total / count / 1000;
}"""


def stepper(player, start, button, until_frame):
    def seconds():
        player.page.bring_to_front()
        player.seek(start)
        player.settle()
        return player.root.evaluate(_STEPS, [button, 12, until_frame])

    return seconds


def measure():
    with served() as address, chromium() as browser:
        # Tall enough for the matrix and the table to be in view too.
        large, small = (
            PlayerPage(browser, f"{address}/?graph=planted-partition&nodes={nodes}&order=random", height=1250)
            for nodes in (3000, 30)
        )
        for until_frame, what in ((True, "click to repaint"), (False, "drawing work alone")):
            for button in ("forward", "back"):
                steps = stepper(large, 1500, button, until_frame), stepper(small, 15, button, until_frame)
                yield ratio(f"Step {button}, {what}, 3,000 / 30 nodes", *steps, target=2)
