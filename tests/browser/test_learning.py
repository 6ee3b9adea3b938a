from playwright.sync_api import expect

from tests.support.player import PlayerPage


def test_the_player_fits_the_first_screen_and_keeps_its_step(app_at):
    player = PlayerPage.on(app_at("graph=clustered&nodes=30&iterations=20&method=logistic&view=watch", "completion"))
    player.page.get_by_role("button", name="Watch: Perceptron").click()
    player.expect_step(0)
    player.press("ArrowRight", 4)
    player.page.wait_for_url("**step=4")
    expect(player.part("play")).to_be_in_viewport(ratio=1)
    player.choose("Sort the matrices by", "Degree")
    player.page.wait_for_url("**sort=degree*step=4")
    player.page.reload()
    player.expect_step(4)
