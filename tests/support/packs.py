"""Rollwire's own packs, and a race and two professions as people type them."""

from pathlib import Path

PUBLIC = Path(__file__).parents[2] / "web" / "page" / "public"
FANTASY, MODERN = (
    (PUBLIC / f"{name}-pack.json").read_text(encoding="utf-8") for name in ("fantasy", "modern")
)

RACE = """Fen Dweller
A tall, quiet people of the reed beds.
PF: 2, MA: 3, IN: 1, IU: 2, PP: 0, MP: 0
Wading (PF) (b), crosses a marsh without sinking.
Marsh Lore (IN) (d)
Standard Damage Capacity: 6
Standard Speed Factor: 2
Cost: 10
"""
FERRYMAN = """Ferryman
Skills: Poling (PF) (b), Knots (MA) (b), Boathook (MA) (b)
Equipment: Long pole (ash, iron-shod), Dagger
Cost: 9 HP for the first term, 4 after the first.
"""
FOWLER = """Fowler
Snares (MA) (d), Knots (MA) (b), and Bird Calls (IU) (b).
"""
