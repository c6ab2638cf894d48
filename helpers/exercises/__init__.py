"""The lessons' tasks. Each lessonNN.py holds one lesson's; checker.py judges the code tasks."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from IPython.display import HTML, display

from helpers.exercises import page
from helpers.exercises.checker import judge
from helpers.exercises.tasks import CodeTask, Lesson, Question
from helpers.exercises.widgets import QuestionBox, Tally
from helpers.names import unknown_name


@cache
def lessons() -> dict[int, Lesson]:
    names = [module.name for module in iter_modules(__path__) if module.name.startswith("lesson")]
    found = [import_module(f"{__name__}.{name}").lesson for name in names]
    return {lesson.number: lesson for lesson in found}


def _find(name: str, kind: type, called: str) -> tuple[Lesson, Any]:
    tasks = {
        task.name: (lesson, task)
        for lesson in lessons().values()
        for task in lesson.tasks
        if isinstance(task, kind)
    }
    if name not in tasks:
        raise ValueError(unknown_name(called, name, tasks))
    return tasks[name]


def check(function: Callable[..., Any]) -> None:
    """Try your function on several inputs, and say what it got right or wrong.

    The function's name says which task it answers, so keep the name that the task gave it.
    """
    if not hasattr(function, "__name__"):
        raise ValueError("Give check the function itself, without brackets: check(my_function).")
    lesson, task = _find(function.__name__, CodeTask, "task")
    verdict = judge(task, function)
    lesson.record(task, verdict.status)
    display(HTML(page.checked_code(task, verdict)))


def ask(name: str) -> QuestionBox:
    """A question to answer with a choice or a number."""
    return QuestionBox(*_find(name, Question, "question"))


def tally(lesson: int) -> Tally:
    """How many of a lesson's tasks you have solved since the kernel started."""
    if lesson not in lessons():
        raise ValueError(f"Lesson {lesson!r} has no tasks. Choose from {list(lessons())}.")
    return Tally(lessons()[lesson])
