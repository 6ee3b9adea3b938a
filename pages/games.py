"""Two games on the player's canvas: be the adversary, and be the learner."""

from ui.games.play import read_state, show_games
from ui.link import Link
from ui.notices import Notices

link, notices = Link.of("games"), Notices()
state = read_state(link)
notices.notes += link.publish()
notices.problems += link.problems
notices.show()
show_games(link, state)
