"""What every table has, whichever game it plays: seats, sheets, the clock, the roll, undo."""
