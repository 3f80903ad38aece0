"""What skills, conditions and specials add to an ability, a roll and a sheet."""

from rollwire_rules.shapes import Count, Shape


class SkillTraits(Shape):
    pass


class SkillChoices(Shape):
    pass


class SkillSheet(Shape):
    history_points: Count = 0
