import contextlib
import unicodedata
from typing import Literal

import attrs
import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.calls import ACCENTS
from tools.fields import FieldError, field, parse, plain, schema_of


@attrs.frozen
class Stop:
    name: str = field("Where.", least=1, most=5)


@attrs.frozen
class Trip:
    stops: tuple[Stop, ...] = field(least=1, most=2)
    by: Literal["ox", "on_foot"] = field(default="ox")
    days: int | None = field(default=None, least=0, most=9)
    load: float = field(default=0.5, most=1)
    armed: bool = field(default=False)


junk = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 12) | st.floats() | st.text(max_size=7),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("name"), inner),
    max_leaves=5,
)
names = st.sampled_from([f.name for f in attrs.fields(Trip)])


@given(st.dictionaries(names, junk, max_size=2))
def test_the_parser_and_the_schema_agree(changes):
    data = {"stops": [{"name": "keep"}]} | changes
    validator = jsonschema.Draft202012Validator(schema_of(Trip))
    try:
        trip = parse(Trip, data)
    except FieldError:
        # JSON has neither infinities nor NaN, so the schema does not speak of them.
        assert not validator.is_valid(data) or not -1e308 < data["load"] < 1e308
    else:
        assert validator.is_valid(plain(trip))
        assert parse(Trip, plain(trip)) == trip


@given(junk)
def test_anything_at_all_is_parsed_or_refused_in_words(data):
    with contextlib.suppress(FieldError):
        assert isinstance(parse(Trip, data), Trip)


def test_what_is_unambiguous_is_accepted():
    data = {"Stops": [{"name": "keep"}], "by": "On Foot", "days": 3.0, "load": None}
    assert parse(Trip, data) == Trip((Stop("keep"),), "on_foot", 3)
    quoted = {"stops": '[{"name": "12"}]', "by": "ｏｘ", "days": "3", "armed": "true"}
    assert parse(Trip, quoted) == Trip((Stop("12"),), "ox", 3, armed=True)


@pytest.mark.parametrize(
    ("data", "says"),
    [
        ({"stops": [{}]}, "stops[0].name is required. Where."),
        ({"stops": [{"name": "granary"}]}, "The length of stops[0].name must be at most 5, not 7."),
        ({"stops": [{"name": "a"}], "days": 1.5}, "days must be a whole number, not 1.5."),
        (
            {"stops": [{"name": "a"}], "by": "ship"},
            'by cannot be "ship". Choose from: ox, on_foot.',
        ),
    ],
)
def test_a_refusal_names_the_field_what_was_wanted_and_what_came(data, says):
    with pytest.raises(FieldError) as refusal:
        parse(Trip, data)
    assert str(refusal.value) == says


@pytest.mark.parametrize("quoted", ['["\\ud800"]', '[{"\\ud800": 1}]', '[{"name": ["\\ud800"]}]'])
def test_a_refusal_can_be_encoded_whatever_was_inside_the_quotes(quoted):
    with pytest.raises(FieldError) as refusal:
        parse(Trip, {"stops": quoted})
    assert b"?" in str(refusal.value).encode()


def test_a_value_nested_to_any_depth_is_refused_in_words():
    for depth in range(800, 1000):
        with pytest.raises(FieldError, match="must be"):
            parse(Trip, {"stops": "[" * depth + "]" * depth})


def test_a_name_of_any_length_is_normalised_only_in_part(monkeypatch):
    """Normalising a run of accents takes time as the square of its length."""
    lengths, normalise = [], unicodedata.normalize

    def measured(form, text):
        lengths.append(len(text))
        return normalise(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    for data in ({"by": ACCENTS}, {ACCENTS: 1}):
        with pytest.raises(FieldError):
            parse(Trip, data)
    assert 0 < sum(lengths) < len(ACCENTS) / 2
