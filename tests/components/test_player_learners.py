import pytest
from playwright.sync_api import expect

from graphtron import generate, run
from graphtron.online import LEARNERS

NAMES = ("harmonic", "majority", "perceptron", "graphtron")


def at_the_end(show_player, name):
    """It comes to the learner from another, so that nothing of the other may stay on screen."""
    player = show_player(f"graph=karate&order=random&order_seed=5&learner={NAMES[NAMES.index(name) - 1]}")
    player.app.choose("Learner", LEARNERS[name].title)
    player.render()
    player.seek(34)
    return player, run(generate("karate"), order="random", seed=5, learner=name)


@pytest.mark.parametrize("name", NAMES)
def test_the_player_says_only_what_holds_for_the_learner(show_player, name):
    player, _ = at_the_end(show_player, name)
    expect(player.part("ruleName")).to_have_text("Algorithm 1" if name == "graphtron" else LEARNERS[name].title)
    text = player.root.inner_text()
    assert ("degree sum" in text.lower()) == ("inside M" in text) == (name == "graphtron")
    assert ("forgotten" in text) == (LEARNERS[name].remembers == "mistakes")
    assert ("(4·cut + 1)(R + 1)" in text) == (name == "perceptron")


@pytest.mark.parametrize("name", NAMES)
def test_the_voters_and_counts_are_those_of_the_library(show_player, name):
    player, trace = at_the_end(show_player, name)
    voters = player.root.evaluate("root => root.player.run.voters(34)?.map(voter => voter.node) ?? null")
    assert (voters and set(voters)) == (trace.voters(34) and {voter.node for voter in trace.voters(34)})
    if name != "graphtron":
        expect(player.part("rivalMistakes")).to_have_text(str(trace.mistakes))
        expect(player.part("remembered")).to_have_text(str(trace.remembered))


def test_graphtron_stands_in_for_a_learner_that_the_graph_is_too_large_for(show_player):
    player = show_player("graph=path&nodes=6000&learner=harmonic")
    assert "Graphtron is shown instead" in player.app.alerts
    expect(player.part("ruleName")).to_have_text("Algorithm 1")
