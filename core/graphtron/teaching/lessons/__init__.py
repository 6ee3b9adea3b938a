"""Lessons: TOML files whose numbers and answers the library computes, and whose claims it checks."""

from graphtron.teaching.lessons.lesson import Lesson, lesson_files, read_lesson

__all__ = ["Lesson", "lesson_files", "read_lesson"]
