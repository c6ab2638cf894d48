"""Time each lesson from a new kernel, and the checker: python -m benchmarks.lessons"""

import time
from collections.abc import Callable
from functools import partial

import nbformat

from helpers.command.lessons import lessons as notebooks
from helpers.command.refresh import execute
from helpers.exercises import lessons, page
from helpers.exercises.checker import judge
from helpers.exercises.tasks import CodeTask, Function


def seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def feedback(task: CodeTask, answer: Function) -> str:
    return page.checked_code(task, judge(task, answer))


def main() -> None:
    runs = {
        path.stem: seconds(partial(execute, nbformat.read(path, as_version=4), path.parent))
        for path in notebooks()
    }
    checks = {
        task.name: max(
            seconds(partial(feedback, task, answer))
            for answer in (task.solution, *task.mistakes.values())
        )
        for lesson in lessons().values()
        for task in lesson.tasks
        if isinstance(task, CodeTask)
    }
    for title, times, unit, scale in [("Lessons", runs, "s", 1), ("Checks", checks, "ms", 1000)]:
        ranked = sorted(times, key=times.__getitem__)
        median, slowest = times[ranked[len(ranked) // 2]] * scale, times[ranked[-1]] * scale
        print(f"{title}: median {median:.1f} {unit}, slowest {slowest:.1f} {unit} ({ranked[-1]})")


if __name__ == "__main__":
    main()
