"""The workbench, driven through its controls."""

import csv
import datetime
import html
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import fit, load
from helpers.datasets import DATA_SETS
from helpers.workbench import report, workbench


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return workbench()


def upload(bench, name, contents):
    details = {"type": "", "size": len(contents), "last_modified": datetime.datetime(2025, 1, 1)}
    bench.upload.value = [{"name": name, "content": memoryview(contents), **details}]


def paste(bench, text):
    bench.pasted.value = text
    bench.use_pasted.click()


def assert_code_repeats_the_fit(bench):
    assert bench.error.value == ""
    assert bench.code in html.unescape(bench.listing.value)
    names = {}
    exec(bench.code, names)
    assert repr(names["model"]) == repr(bench.model)


def read_out(x, y, degree=1):
    x, y = pd.Series(x, name="t"), pd.Series(y, name="h")
    return " ".join(report.sentences(fit(x, y, degree, missing="drop"), x))


def test_it_starts_on_the_cars_and_writes_nothing(bench, tmp_path):
    cars = load("cars")
    slope = np.polyfit(cars["speed"], cars["distance"], 1)[0]
    assert f"“distance” is {slope:.4g} higher" in bench.still().html
    assert bench.still() == workbench().still()
    assert not list(tmp_path.iterdir())
    assert_code_repeats_the_fit(bench)


def test_every_bundled_data_set(bench):
    for name, pair in DATA_SETS.items():
        bench.data_set.value = name
        assert (bench.x.value, bench.y.value, bench.error.value) == (pair.x, pair.y, "")
    bench.x.value, bench.degree.value = "date", 2
    assert "per day" in bench.reading.value
    assert_code_repeats_the_fit(bench)


def test_an_ambiguous_upload_is_settled_and_the_next_starts_afresh(bench):
    upload(bench, "lab.csv", b"t;m\n1;1,200\n2;2,300\n3;n.d.\n4;4,100\n")
    assert "decimal=" in bench.error.value
    assert bench.reading_options.selected_index == 0
    assert (bench.code, bench.result.layout.display) == ("", "none")
    bench.settings["decimal"].value = ","
    assert "Row 4" in bench.error.value
    bench.settings["missing"].value = "n.d.; -999"
    assert (bench.table["m"][0], bench.model.dropped) == (1.2, 1)
    assert_code_repeats_the_fit(bench)
    first_code = bench.code

    upload(bench, "lab.csv", b"t,m\n1,1.200\n2,2.5\n3,3\n")
    assert bench.table["m"][0] == 1.2
    assert_code_repeats_the_fit(bench)
    assert "lab.csv" in first_code and "lab-2.csv" in bench.code


def test_a_file_name_and_back_to_the_course_data(bench):
    Path("mine.txt").write_text("a b\n1 2\n2 3\n3 5\n")
    bench.address.value = "mine.tx"
    assert "did you mean 'mine.txt'" in html.unescape(bench.error.value)
    bench.address.value = "mine.txt"
    assert_code_repeats_the_fit(bench)
    bench.data_set.value = "cars"
    assert bench.model.y_name == "distance"


def test_awkward_names_stay_text(bench):
    x, y = "=1+1 <b>$\\frac{$", 'it\'s "$5" \\ <b>'
    paste(bench, f"{x}\t{y}\n1\t2\n2\t\n3\t5\n4\t4\n")
    assert (bench.x.value, bench.y.value) == (x, y)
    assert "<b>$" not in bench.still().html and "\\ <b>" not in bench.still().html
    assert_code_repeats_the_fit(bench)
    bench.save_table.click()
    with Path("my_data/fit.csv").open(encoding="utf-8-sig", newline="") as file:
        names, *rows = csv.reader(file)
    assert names == [f"'{x}", y, "fitted", "residual"]
    assert rows[1] == ["2", "", "", ""]
    assert float(rows[2][2]) == pytest.approx(bench.model.predict(3))
    assert float(rows[2][3]) == pytest.approx(5 - bench.model.predict(3))


def test_saving_never_replaces_a_file(bench):
    Path("my_data").mkdir()
    Path("my_data/fit.png").write_text("mine")
    bench.save_figure.click()
    assert Path("my_data/fit.png").read_text() == "mine"
    assert Path("my_data/fit-2.png").read_bytes() == bench.picture.value
    assert "my_data/fit-2.png" in bench.saved.value


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "box is empty"), ("k,y\na,1\n", "another of numbers"), ("x,y\n1,2\n1,3\n", "not vary")],
)
def test_errors_show_in_the_widget(bench, text, message):
    paste(bench, text)
    assert message in bench.error.value


def test_a_failed_fit_takes_the_old_result_away(bench):
    paste(bench, "x,y\n1,2\n2,3\n")
    bench.degree.value = 2
    assert "Lower the degree" in bench.error.value and bench.reading.value == ""
    bench.degree.value = 1
    assert bench.result.layout.display is None
    assert_code_repeats_the_fit(bench)


@pytest.mark.parametrize(
    ("x", "y", "degree", "phrases"),
    [
        ([1, 2, 3], [6, 4, 2], 1, ["slope is −2", "“h” is 2 lower", "error is 0:", "R² is 1:"]),
        ([1, 2, 4], [0.1, 0.1, 0.1], 1, ["is the same", "R² is undefined"]),
        ([0, 1], [1, 3], 1, ["standard error is undefined"]),
        ([0, 1, 2, 3], [0, 1, 4, 9], 2, ["by 0 per unit of “t” at 0, and by 6 at 3"]),
        ([1, 2, 3, 9], [1, 2, 3.001, None], 1, ["from 1 to 3", "1 row is left", "almost 100%"]),
        (
            pd.date_range("2025-01-01", periods=3, freq="2D"),
            [0, 1, 2],
            1,
            ["day later", "0.5 high"],
        ),
    ],
)
def test_sentences(x, y, degree, phrases):
    text = read_out(x, y, degree)
    assert [phrase for phrase in phrases if phrase not in text] == []
    assert "nan" not in text


@given(st.text(), st.text())
def test_any_names_survive_in_the_code(x, y):
    fitting = report.code("load", "cars", {}, x, y, 1).split("\n")[3]
    names = {"table": {x: x, y: y}, "fit": lambda *columns, **options: columns}
    exec(fitting, names)
    assert names["model"] == (x, y)
