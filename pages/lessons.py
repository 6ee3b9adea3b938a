"""Short lessons on both papers, and the teacher's own."""

from ui.lessons.catalog import lessons_on_offer
from ui.lessons.preparation import preparation_of
from ui.lessons.reader import lesson_setting, opening_step, show_lesson
from ui.state.url_state import UrlState
from ui.widgets.notices import Notices

url, notices = UrlState.of("lessons"), Notices()
lessons = lessons_on_offer(notices)
setting = lesson_setting(lessons)
lesson = lessons[url.get(setting)]
step = opening_step(url, lesson)
notices.notes += url.publish()
notices.problems += url.problems

work = preparation_of(lesson)
finished = work.check(notices)
notices.show()
show_lesson(url, setting, work, step, finished)
