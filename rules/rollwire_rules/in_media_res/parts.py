"""What In Media Res adds to an ability, a roll and a sheet."""

from rollwire_rules.shapes import Count, Shape


class OptionTraits(Shape):
    pass


class OptionChoices(Shape):
    pass


class OptionSheet(Shape):
    karma: Count = 0
