import subprocess
import sys

from support.servers import running


def test_the_example_client_rolls_and_prints_the_sum(tmp_path, pytestconfig):
    with running(tmp_path) as server:
        table = server.table()
        player = table.join()
        table.character("Test Pilot\nJet Pilot 3 (d)\nReaction Time 3", owner=player)
        client = pytestconfig.rootpath / "examples" / "client.py"
        command = [sys.executable, client, server.url, player.token, "Test Pilot", "Jet Pilot"]

        rolled = subprocess.run([*command, "Reaction Time"], capture_output=True, text=True)
        refused = subprocess.run([*command, "Juggling"], capture_output=True, text=True)

        roll = table.gm.history()[-1].roll
    lines = rolled.stdout.splitlines()
    # 3 + 3 + 1 beats a d10 of 1 to 6, and a miracle follows one 10 in ten.
    assert lines[:2] == ["Chance of success: 61%", "  +3  Jet Pilot"]
    assert lines[-1].split() == [str(roll.result), roll.outcome]
    assert (refused.returncode, "no ability called Juggling" in refused.stderr) == (1, True)
