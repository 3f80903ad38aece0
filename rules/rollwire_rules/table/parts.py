"""What the GM's tools add to a roll."""

from rollwire_rules.shapes import Shape


class TableChoices(Shape):
    pass
