"""A small Rollwire client: it joins a table, rolls, and prints the sum.

pip install "python-socketio[client]"
python client.py http://127.0.0.1:8000 TOKEN "Test Pilot" "Jet Pilot" "Reaction Time"

TOKEN is what follows the = in a GM's link, or in the link of the seat that owns the character.
"""

import sys
from uuid import uuid4

import socketio


def main(url: str, token: str, name: str, primary: str, *helpers: str) -> None:
    with socketio.SimpleClient() as client:
        client.connect(url, auth={"token": token}, transports=["websocket"])
        event = None
        while event != "snapshot":
            event, payload = client.receive(timeout=10)
        characters = {
            record["name"]: record["id"]
            for record in payload["records"].values()
            if record["record"] == "character"
        }
        if name not in characters:
            sys.exit(f"There is no {name} here. There is: {', '.join(characters)}")

        roll = {
            "type": "roll",
            "character": characters[name],
            "primary": primary,
            "helpers": helpers,
        }
        odds = send(client, roll | {"preview": True})["preview"]["odds"]
        print(f"Chance of success: {odds['success']:.0%}")

        card = send(client, roll)["entry"]["roll"]
        for line in card["lines"]:
            print(f"{line['value']:+4}  {line['label']}")
        print(f"{-card['dice'][0]:+4}  The d10")
        # A hidden modifier keeps the result from everyone but the GM.
        print(f"{card.get('result', '?'):>4}  {card['outcome']}")


def send(client: socketio.SimpleClient, command: dict) -> dict:
    # The id stays the same over retries, so that the server acts on the command only once.
    command = command | {"id": str(uuid4())}
    for _ in range(5):
        answer = client.call("command", command, timeout=10)
        if answer["ok"]:
            return answer
        if answer["error"]["code"] != "unavailable":
            break
    sys.exit(answer["error"]["message"])


if __name__ == "__main__":
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    main(*sys.argv[1:])
