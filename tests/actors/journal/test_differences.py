"""Naming where a record and its replay part."""

import pytest

from actors.journal.rehearsal import first_difference


@pytest.mark.parametrize("length", [0, 20, 47, 66, 5000])
def test_a_difference_is_found_and_quoted_however_late_it_comes(length):
    for recorded, replayed in (
        ([*[0] * length, 111], [*[0] * length, 222]),
        ("x" * 3 * length + "111", "x" * 3 * length + "222"),
    ):
        found = first_difference({"a": {"b": recorded}}, {"a": {"b": replayed}})
        assert found.startswith("a.b is ")
        assert "111" in found
        assert "222" in found
        assert len(found) < 500


def test_what_json_cannot_tell_apart_is_the_same():
    assert first_difference({"a": (1, 2), "b": None}, {"a": [1, 2]}) is None
