"""Short lessons on both papers, and the teacher's own."""

from ui.lessons.reader import lesson_setting, opening_step, show_lesson
from ui.lessons.shelf import lessons_on_offer, preparation_of
from ui.link import Link
from ui.notices import Notices

link, notices = Link.of("lessons"), Notices()
lessons = lessons_on_offer(notices)
setting = lesson_setting(lessons)
lesson = lessons[link.get(setting)]
step = opening_step(link, lesson)
notices.notes += link.publish()
notices.problems += link.problems

work = preparation_of(lesson)
finished = work.done.wait(0.25)  # A quick lesson arrives whole.
notices.problems += [work.fault] * bool(work.fault)
if finished and work.worth_retrying:
    preparation_of.clear(lesson)
notices.show()
show_lesson(link, setting, work, step, finished)
