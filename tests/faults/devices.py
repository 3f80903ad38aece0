"""Clients that behave as the page does: they reconnect, resume, and resend under the same id."""

import random
import threading
import time
from contextlib import suppress

import websocket

from support.clients import Client, Closed, Refused

NO_ANSWER = (Closed, Refused, OSError, websocket.WebSocketException)
SECONDS_FOR_AN_ANSWER = 30


class Device:
    """One of a seat's devices. It keeps all that it is sent, over every connection."""

    def __init__(self, name, seat, workers, seed):
        self.name = name
        self.seat = seat
        self.workers = workers
        self.chance = random.Random(f"{seed} {name}")
        self.connections = []
        # By command id: what was sent, and every answer other than "send it again".
        self.sent = {}
        self.answers = {}
        self.resent = 0
        # How long each answer of "unavailable" took.
        self.waits = []
        self.unanswered = []

    @property
    def client(self):
        return self.connections[-1]

    def connect(self):
        if self.connections and not self.client.closed:
            return self.client
        resume = {"after": self.client.after, "mark": self.client.mark} if self.connections else {}
        if self.connections:
            self.client.close()
        self.connections.append(
            Client(self.chance.choice(self.workers).url, self.seat.token, **resume)
        )
        return self.client

    def play(self, next_command, stopping):
        while not stopping.is_set():
            if next_command:
                command = {"id": f"{self.name} {len(self.sent)}"}
                self.deliver(command | next_command(self.chance, command["id"]))
            else:
                with suppress(*NO_ANSWER):
                    self.connect()
            stopping.wait(self.chance.uniform(0, 0.1))

    def deliver(self, command):
        """Sends until it is answered, and now and then carries on as if it had not been."""
        self.sent[command["id"]] = command
        answers = self.answers[command["id"]] = []
        deadline = time.monotonic() + 4 * SECONDS_FOR_AN_ANSWER
        while time.monotonic() < deadline:
            answer = self._try(command)
            answers += [answer] if answer else []
            if answer and self.chance.random() < 0.9:
                return
            self.resent += 1
        self.unanswered.append(command["id"])

    def _try(self, command):
        try:
            client = self.connect()
            started, number = time.monotonic(), client.start(command)
            if self.chance.random() < 0.05:
                client.close()
            answer = client.answer(number, SECONDS_FOR_AN_ANSWER)
        except NO_ANSWER:
            time.sleep(0.1)
            return None
        if answer.ok or answer.error.code != "unavailable":
            return answer
        self.waits.append(time.monotonic() - started)
        time.sleep(0.1)
        return None

    def start(self, next_command, stopping):
        thread = threading.Thread(target=self.play, args=(next_command, stopping), daemon=True)
        thread.start()
        return thread

    def events(self):
        return [event for client in self.connections for event in client.events]

    def close(self):
        for client in self.connections:
            client.close()
