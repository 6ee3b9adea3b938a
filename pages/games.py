"""Two games on the player's canvas: be the adversary, and be the learner."""

from graphtron.views.games import games_state
from ui.games.play import show_games
from ui.state.url_state import UrlState
from ui.widgets.notices import Notices

url, notices = UrlState.of("games"), Notices()
state = games_state(url.get)
notices.notes += url.publish()
notices.problems += url.problems
notices.show()
show_games(url, state)
