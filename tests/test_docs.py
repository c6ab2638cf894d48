"""The manual's examples run, and its links lead somewhere."""

import doctest
import re

import pytest

import helpers
from helpers.exercises import page
from helpers.exercises.checker import judge
from helpers.paths import COURSE

DOCS = COURSE / "docs"


def test_the_reference_examples_give_what_they_show():
    text = (DOCS / "helpers.md").read_text(encoding="utf-8").replace("\n```\n", "\n\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, "helpers.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed


def test_the_reference_names_everything_public():
    text = (DOCS / "helpers.md").read_text(encoding="utf-8")
    on_fit = [name for name in dir(helpers.fit([0, 1], [0, 1])) if not name.startswith("_")]
    assert [name for name in helpers.__all__ + on_fit if not re.search(rf"`{name}\b", text)] == []


def test_the_example_task_works(tmp_path):
    source = re.search(
        r"```python\n(from helpers.exer.*?)```",
        (DOCS / "authoring.md").read_text("utf-8"),
        re.DOTALL,
    )[1]
    path, names = tmp_path / "lesson15.py", {}
    path.write_text(source, encoding="utf-8")
    exec(compile(source, path, "exec"), names)
    task, question = names["lesson"].tasks
    assert judge(task, lambda y, p: abs(y - p).sum() / len(y)).status == "right"
    assert "cancel" in judge(task, lambda y, p: (y - p).mean()).message
    assert page.solution_code(task).startswith("def mean_miss(observed, predicted):\n    return")
    assert question.judge("2").status == "right"


@pytest.mark.parametrize(
    "path", [COURSE / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda path: path.name
)
def test_links(path):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []
