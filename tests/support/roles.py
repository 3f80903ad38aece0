"""One ability, Spark, set on a table so that it plays a given role in a roll."""

from rollwire_rules.d10.roles import UseRole
from rollwire_rules.refusal import Refusal
from support.gifts import gift, hero, option
from support.play import PlayTable, lines_of

LEVEL = 2
# An extreme power takes 3 pips, which is enough to show how many Power Source spares.
ESP = {"name": "ESP", "kind": "power", "grade": "extreme", "basis": ["PY"], "level": 9}
LEADER = {"name": "Psychic Leader", "kind": "condition", "level": 2}
CLIMB = {"name": "Climb", "level": 9}


def spark(*options, **fields):
    return gift("Spark", *options, level=LEVEL) | {"kind": "power", "basis": ["PY"]} | fields


class Stage:
    """`user` uses Spark and pays for it, `owner` has it on their sheet, and `roller` sends `roll`."""

    def __init__(self, role, *options, beside=(), **sheet):
        self.role, self.table = role, PlayTable()
        has_a_prop = any(each["option"] == "prop" for each in options)
        if role is UseRole.LENT and not has_a_prop:
            options = (*options, option("prop", name="Rod"))
        subject = spark(*options)
        if role is UseRole.PASSIVE:
            subject = spark(*options, kind="condition", basis=[], power_condition="power_source")
        lead = gift("Lead", option("linked", to=["Spark"]), level=LEVEL)
        own = (*beside, subject, lead, CLIMB, ESP)
        self.owner = self.user = self.roller = hero(self.table, *own, name="Ann", **sheet)
        self.command = self._cast(options, sheet)

    def _cast(self, options, sheet):
        role, table, joining = self.role, self.table, [self.user.id]
        if role is UseRole.LENT:
            self.user = self.roller = hero(table, name="Bea", **sheet)
            self.owner.does("prop.move", ability="Spark", to=self.user.id)
        if role is UseRole.PARTNER:
            alike = (each for each in options if each["option"] in ("time", "duration"))
            self.roller = hero(table, spark(option("cooperative", peers="any"), *alike), name="Bea")
        if role is UseRole.DEFENCE:
            self.roller = hero(table, CLIMB, name="Bea")
            self.user.does("defence.set", ability="Spark", automatic=True)
        if role is UseRole.FOLLOWER:
            self.roller = hero(table, spark(level=9), LEADER, name="Bea")
        return {
            UseRole.PRIMARY: {"primary": "Spark"},
            UseRole.LENT: {"primary": "Spark"},
            UseRole.DEFENCE: {"primary": "Climb", "targets": joining},
            UseRole.HELPER: {"primary": "Climb", "helpers": ["Spark"]},
            UseRole.LINKED: {"primary": "Lead", "together": True},
            UseRole.PARTNER: {"primary": "Spark", "partners": joining},
            UseRole.FOLLOWER: {"primary": "Spark", "joined_by": joining},
            UseRole.PASSIVE: {"primary": "ESP"},
        }[role]

    def preview(self):
        """None if the roll is refused. A defence has no preview, so it is rolled and undone."""
        if self.role is UseRole.DEFENCE:
            entry = self.roller.does("roll", **self.command)
            self.table.gm.does("entry.undo", seq=entry.seq)
            return entry.contests[0].get("defence")
        try:
            return self.roller.asks("roll", **self.command)
        except Refusal:
            return None

    @property
    def level(self):
        """What Spark would count for, if its role shows that."""
        preview = self.preview()
        if self.role is UseRole.PASSIVE:
            spared = [each for each in preview.remarks if each.startswith("Power Source spares")]
            return int(spared[0].split()[3]) if spared else 0
        return lines_of(preview)["Ann's Spark" if self.role is UseRole.FOLLOWER else "Spark"]

    @property
    def counts(self):
        return bool(self.level) if self.role is UseRole.PASSIVE else self.preview() is not None

    def succeeds(self):
        assert self.counts
        roll = self._rolls([1])
        assert roll.outcome == "success"
        return roll

    def fumbles(self):
        return self._rolls([10, 8])

    def _rolls(self, dice):
        if self.role is UseRole.DEFENCE:
            return self.roller.does("roll", faces=[1, *dice], **self.command).contests[0].defence
        return self.roller.rolls(dice=dice, **self.command)
