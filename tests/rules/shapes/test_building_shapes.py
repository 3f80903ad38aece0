"""A shape stores no None, which neither its readers nor its JSON may notice."""

from dataclasses import field, replace

import pytest

from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Shape, UnknownStoredData, encode, flat, restore
from rollwire_rules.shapes.load import check_depth


class Knot(Shape):
    name: str
    turns: int | None = None
    is_tight: bool = False


class Bend(Knot):
    ropes: dict[str, int] = field(default_factory=dict)
    backed_by: tuple[Knot, ...] = ()


def test_none_is_read_and_listed_but_not_encoded():
    knot = replace(Knot(name="Reef", turns=2), turns=None)

    assert knot.turns is None
    assert knot == Knot(name="Reef")
    assert list(flat(knot).items()) == [("name", "Reef"), ("turns", None), ("is_tight", False)]
    assert encode(knot) == b'{"name":"Reef","is_tight":false}'
    assert encode(replace(knot, turns=0)) == b'{"name":"Reef","turns":0,"is_tight":false}'


def test_a_subclass_has_its_own_fields_and_each_instance_its_own_dict():
    Knot(name="Reef")
    first, second = Bend(name="Sheet"), Bend(name="Carrick")

    first.ropes["hemp"] = 1

    assert second.ropes == {}


@pytest.mark.parametrize("fields", [{}, {"name": "Reef", "loops": 1}])
def test_a_missing_or_unknown_field_is_an_error(fields):
    with pytest.raises(TypeError, match="Knot"):
        Knot(**fields)


def test_an_unknown_stored_field_is_named_in_a_shape_within_another():
    with pytest.raises(UnknownStoredData, match="'loops' in Knot"):
        restore(Bend, {"name": "Sheet", "backed_by": [{"name": "Stopper", "loops": 1}]})


def test_json_may_be_nested_up_to_the_limit():
    check_depth({"a": [{"b": 1, "c": []}]}, 3)

    with pytest.raises(Refusal, match="more than 3 levels"):
        check_depth({"a": [{"c": [1]}]}, 3)
