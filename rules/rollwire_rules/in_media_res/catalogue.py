"""What the builder is drawn from: every option, and the common gifts to start with."""

from inspect import cleandoc

from rollwire_rules.engine.rule_sets import Rulebook
from rollwire_rules.in_media_res.builder import Design
from rollwire_rules.in_media_res.groups import Shared
from rollwire_rules.in_media_res.ladders import Duration, Time
from rollwire_rules.in_media_res.option import Option
from rollwire_rules.in_media_res.options.every import BY_HEADING
from rollwire_rules.shapes import JsonObject, Shape

# Time, duration, range and area, from other pages of the game.
COMMON_GIFTS = {
    ("Weapon",): (Time.ACTIONS, Duration.INSTANT, "touch", "individual"),
    ("Armor", "Resist"): (Time.ACTIONS, Duration.INSTANT, "touch", "self"),
    ("Phase",): (Time.ACTIONS, Duration.CONSTANT, "touch", "self"),
    ("Movement",): (Time.ROUNDS, Duration.SECOND_NATURE, "3 meters", "self"),
    ("Animate",): (Time.ROUNDS, Duration.SECOND_NATURE, "3 meters", "object"),
    ("Sense",): (Time.ROUNDS, Duration.SECOND_NATURE, "touch", "globe"),
    ("Conjure", "Eliminate"): (Time.ROUNDS, Duration.INSTANT, "3 meters", "individual"),
    ("Transfer", "Transform"): (Time.ROUNDS, Duration.INSTANT, "meters", "individual"),
}


class Listing(Shape):
    option: str
    title: str
    heading: str
    gist: str
    about: str
    worth: str
    starter: JsonObject
    suggested: JsonObject
    one_of: tuple[str, ...]
    shown_when: dict[str, JsonObject]
    # For an option that abilities share, the fields that a new member takes from the others.
    shared: tuple[str, ...]
    per_use: bool
    fixed: bool
    # An ability can have it more than once.
    repeats: bool


def options(rulebook: Rulebook) -> tuple[Listing, ...]:
    return tuple(
        Listing(
            option=kind.tag,
            title=kind.title,
            heading=heading,
            gist=kind.gist,
            about=" ".join(cleandoc(kind.__doc__ or "").split()),
            worth=kind.worth,
            starter={Option.family: kind.tag} | kind.starter,
            suggested=kind.suggested,
            one_of=kind.one_of,
            shown_when=kind.shown_when,
            shared=("name", *kind.agreed) if issubclass(kind, Shared) else (),
            per_use=kind.per_use,
            fixed=kind.fixed,
            repeats=kind.repeats,
        )
        for heading, kinds in BY_HEADING.items()
        for kind in kinds
    )


def common_gifts(rulebook: Rulebook) -> tuple[Design, ...]:
    gifts = (
        Design(name=name, time=time, duration=duration, range=reach, area=area)
        for names, (time, duration, reach, area) in COMMON_GIFTS.items()
        for name in names
    )
    return tuple(sorted(gifts, key=lambda gift: gift.name))
