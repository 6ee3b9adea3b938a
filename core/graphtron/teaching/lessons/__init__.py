"""Lessons: TOML files whose numbers, answers and claims the library works out."""

from graphtron.teaching.lessons.lesson import Lesson, lesson_files, read_lesson

__all__ = ["Lesson", "lesson_files", "read_lesson"]
