from hypothesis import given
from hypothesis import strategies as st

from grader.build.notebook import text_cell
from grader.release.merging import baseline_of, merge

versions = st.dictionaries(st.sampled_from("abcdef"), st.sampled_from("xyz"))


def merged(base, edited, fresh, keep_edits=False):
    base, edited, fresh = ([text_cell(*item) for item in v.items()] for v in (base, edited, fresh))
    result = merge(baseline_of(base), edited, fresh, keep_edits)
    return [(cell["id"], cell["source"]) for cell in result.cells], result.conflicts


@given(versions, versions)
def test_where_one_side_alone_changed_its_version_wins(base, changed):
    assert merged(base, changed, base) == (list(changed.items()), [])
    cells, conflicts = merged(base, base, changed)
    assert (dict(cells), conflicts) == (changed, [])


@given(versions, versions, versions, st.booleans())
def test_an_edit_is_kept_or_named(base, edited, fresh, keep_edits):
    cells, conflicts = merged(base, edited, fresh, keep_edits)
    for key, text in edited.items() - base.items():
        assert (key, text) in cells or (key in conflicts and not keep_edits)


def test_a_new_cell_follows_the_one_that_it_follows_in_the_course():
    cells, _ = merged({"a": "", "c": ""}, {"mine": "", "a": "", "c": ""}, dict.fromkeys("abc", ""))
    assert [key for key, _ in cells] == ["mine", "a", "b", "c"]
