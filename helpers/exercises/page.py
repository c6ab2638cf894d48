"""Tasks as HTML. Hints and solutions are plain <details>, so they open without a kernel."""

import ast
import inspect
import re
from html import escape
from string import ascii_uppercase

from helpers.exercises.tasks import Choice, CodeTask, Lesson, Number, Question, Verdict
from helpers.fitting.summary import number

HEADINGS = {"untried": "○ Not tried yet.", "wrong": "✗ Not yet.", "right": "✓ Right."}


def words(text: str) -> str:
    return re.sub(r"`(.+?)`", r"<code>\1</code>", escape(text, quote=False))


def box(content: str, status: str = "untried") -> str:
    return f'<div class="lsl-note lsl-{status} mathjax_ignore">{content}</div>'


def feedback(verdict: Verdict) -> str:
    evidence = f"<pre>{escape(verdict.evidence)}</pre>" if verdict.evidence else ""
    return f"<p><b>{HEADINGS[verdict.status]}</b> {words(verdict.message)}</p>{evidence}"


def _help(hints: list[str], solution: str) -> str:
    nested = ""
    for count, hint in reversed(list(enumerate(hints, start=1))):
        nested = f"<details><summary>Hint {count}</summary><p>{words(hint)}</p>{nested}</details>"
    return f"{nested}<details><summary>Solution</summary>{solution}</details>"


def solution_code(task: CodeTask) -> str:
    """The solution as a learner would type it: no decorator, annotations or docstring."""
    source = inspect.getsource(task.solution)
    (definition,) = ast.parse(source).body
    assert isinstance(definition, ast.FunctionDef)
    first_line = f"def {task.name}({', '.join(inspect.signature(task.solution).parameters)}):"
    return "\n".join([first_line, *source.splitlines()[definition.body[0].end_lineno :]])


def checked_code(task: CodeTask, verdict: Verdict) -> str:
    explanation = " ".join((task.solution.__doc__ or "").split())
    solution = f"<pre>{escape(solution_code(task))}</pre><p>{words(explanation)}</p>"
    return box(feedback(verdict) + _help(task.hints, solution), verdict.status)


def prompt(question: Question) -> str:
    return f"<p><b>{words(question.title)}.</b> {words(question.prompt)}</p>"


def question_help(question: Question) -> str:
    answer, others = "", ""
    if isinstance(question, Number):
        answer = f"{number(question.answer)}."
    elif isinstance(question, Choice):
        answer = question.right
        reasons = (f"<li><i>{words(o)}</i> {words(why)}</li>" for o, why in question.wrong.items())
        others = f"<p>Why not the others?</p><ul>{''.join(reasons)}</ul>"
    solution = f"<p><b>{words(answer)}</b> {words(question.explanation)}</p>{others}"
    return _help(question.hints, solution)


def still_question(question: Question) -> str:
    options = question.options if isinstance(question, Choice) else []
    lettered = zip(ascii_uppercase, options, strict=False)
    listed = "".join(f"<p>({letter}) {words(option)}</p>" for letter, option in lettered)
    return box(prompt(question) + listed + question_help(question))


def tally(lesson: Lesson) -> str:
    statuses = [lesson.results.get(task.name, "untried") for task in lesson.tasks]
    rows = "<br>".join(
        f"{HEADINGS[status]} {words(task.title)}"
        for task, status in zip(lesson.tasks, statuses, strict=True)
    )
    solved = statuses.count("right")
    heading = f"<p><b>You have solved {solved} of {len(statuses)} tasks.</b></p>"
    return box(f"{heading}<p>{rows}</p>", "right" if solved == len(statuses) else "untried")
