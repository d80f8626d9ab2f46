"""class.html and the feedback pages, in a browser."""

import shutil

import pytest

from grader.classroom.pages.charts import percentage
from tests.classroom.classes import mark, write_files
from tests.support import reference

RIGHT = reference("scaling")
REFITS = f"""{RIGHT}
def zscore_train_test(X_train, X_test):
    return tuple(zscore_transform(X, *zscore_fit(X)) for X in (X_train, X_test))
"""
MARKUP = "<img src=x onerror=alert(1)>"
RAISES = f"{RIGHT}\ndef max_scale(*_):\n    raise ValueError('{MARKUP}')\n"
ODD_NAME = f"={MARKUP} #1?"


@pytest.fixture(scope="module")
def results(clone, tmp_path_factory):
    top = tmp_path_factory.mktemp("pages")
    files = {"ann/scaling.py": RIGHT, "bo/scaling.py": REFITS, "cy/scaling.py": REFITS}
    files |= {f"{ODD_NAME}/scaling {MARKUP}.py": RAISES, f"di/{MARKUP}.pdf": ""}
    return mark(write_files(top / "in", files), top / "out", "--course", clone)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


def test_a_cause_leads_to_its_students_and_their_drills(results, browser):
    page, requests = browser.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((results.out / "class.html").as_uri())
    assert len(requests) == 1
    assert "M9" in page.inner_text(".heat") and "50%" in page.inner_text(".rates tbody tr")
    page.locator(".heat").get_by_text("2 of 4 scaled new data by its own statistics").click()
    assert page.locator(".group:visible li").all_inner_texts() == ["bo", "cy"]
    page.locator(".group:visible").get_by_text("cy", exact=True).click()
    assert page.inner_text("h1") == "Feedback for cy"
    assert "mistake-quiz M9" in page.inner_text(".drills")


def test_names_and_messages_stay_text(results, browser):
    page = browser.new_page()
    page.goto((results.out / "class.html").as_uri())
    assert f"{MARKUP}.pdf" in page.inner_text(".attention") and not page.locator("img").count()
    page.get_by_role("link", name=ODD_NAME).click()
    assert ODD_NAME in page.inner_text("h1") and not page.locator("img").count()
    assert f"ValueError('{MARKUP}')" in page.inner_text("body")


def test_a_rate_is_rounded_but_never_to_all_or_none():
    shares = [(6, 9), (999, 1000), (1, 1000), (0, 9), (9, 9)]
    assert [percentage(*share) for share in shares] == ["67%", "99%", "1%", "0%", "100%"]


def test_a_name_is_no_formula(results):
    assert f"'{ODD_NAME}" in results.marks


def test_an_idea_is_counted_among_those_who_did_its_unit(clone, tmp_path):
    files = {"ann/scaling.py": REFITS, "bo/linear.py": reference("linear")}
    out = mark(write_files(tmp_path / "in", files), tmp_path / "out", "--course", clone).out
    ideas = (out / "class.html").read_text().partition("Ideas to teach again")[2]
    assert ">1 of 1 scaled" in ideas.partition("</table>")[0]
