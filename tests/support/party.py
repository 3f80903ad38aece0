"""A real table with one player and their pilot, which most tests of the server start from."""

PILOT = "Test Pilot\nHP: 20\nJet Pilot 3 (d)\nReaction Time 3\nDexterity 3"


class Party:
    def __init__(self, server):
        self.table = server.table()
        self.gm, self.spectator = self.table.gm, self.table.spectator
        self.player = self.table.join("Ada")
        self.pilot = self.table.character(PILOT, owner=self.player)

    def roll(self, command_id=None, **more):
        """The fields of a roll; with an id, a whole command."""
        fields = {"character": self.pilot, "primary": "Jet Pilot", **more}
        return fields if command_id is None else {"id": command_id, "type": "roll", **fields}

    def push(self, **more):
        return {
            "characters": [self.pilot],
            "value": -2,
            "label": "Crosswind",
            "lasts": "next_roll",
        } | more


def seqs(entries):
    return [entry.seq for entry in entries]
