"""Two games on the player's canvas: be the adversary, and be the learner."""

from ui.games.play import read_state, show_games
from ui.state.url_state import UrlState
from ui.widgets.notices import Notices

url, notices = UrlState.of("games"), Notices()
state = read_state(url)
notices.notes += url.publish()
notices.problems += url.problems
notices.show()
show_games(url, state)
