"""The simulated Foundry's server: it serves the module's zip, and relays every document to all."""

import json
import mimetypes
import threading
from contextlib import suppress
from copy import deepcopy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from urllib.parse import parse_qs, urlsplit
from zipfile import ZipFile

FOLDER = Path(__file__).parent
USERS = {"gm": "Gamemaster", "cogm": "Second GM", "ann": "Ann", "bo": "Bo", "cy": "Cy"}
ACTORS = {"flyer": "Flyer", "brute": "Brute", "crate": "Crate"}
EMBEDDED = {"Actor": "ActiveEffect", "Token": "ActiveEffect", "Combat": "Combatant"}


def merged(old, changes):
    if not (isinstance(old, dict) and isinstance(changes, dict)):
        return changes
    return old | {key: merged(old.get(key), value) for key, value in changes.items()}


def key_of(kind, document_id, within):
    return (kind, document_id, within) if within else (kind, document_id)


class Hub:
    def __init__(self, module_zip, generation, takes_sub_types):
        self.module = ZipFile(BytesIO(module_zip))
        self.generation = generation
        self.takes_sub_types = takes_sub_types
        # What Foundry does with a document whose id is taken is not documented, so both are tried.
        self.rejects_duplicates = generation == 14
        self.log = []
        self.documents = {}
        # Each as (path, content), whether it was kept or not.
        self.uploads = []
        self.takes_uploads = True
        self.is_open = True
        self.changed = threading.Condition()
        for user, name in USERS.items():
            source = {"name": name, "isGM": user.endswith("gm"), "active": False, "hotbar": {}}
            self.store("User", "create", {"_id": user, **source})
        self.store("Scene", "create", {"_id": "scene", "active": True})
        for actor, name in ACTORS.items():
            self.store("Actor", "create", {"_id": actor, "name": name, "type": "npc"})
            token = {"name": name, "actorId": actor, "actorLink": True, "hidden": False}
            self.store("Token", "create", {"_id": f"token-{actor}", **token}, "scene")
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.hub = self
        self.port = self.server.server_port
        threading.Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()

    def close(self):
        with self.changed:
            self.is_open = False
            self.changed.notify_all()
        self.server.shutdown()
        self.server.server_close()

    def all(self, kind):
        with self.changed:
            return [source for (held, *_), source in self.documents.items() if held == kind]

    def store(self, kind, action, changed, within=None):
        """`within` is the id of the document that this one is embedded in."""
        with self.changed:
            key = key_of(kind, changed["_id"], within)
            source = merged(self.documents[key], changed) if action == "update" else changed
            if action == "delete":
                del self.documents[key]
                inside = (EMBEDDED.get(kind), changed["_id"])
                for inner in [each for each in self.documents if each[::2] == inside]:
                    self.store(inner[0], "delete", {"_id": inner[1]}, changed["_id"])
            elif action != "relay":
                self.documents[key] = source
            change = {"kind": kind, "action": action, "source": source, "changed": changed}
            self.log.append(deepcopy(change | {"within": within}))
            self.changed.notify_all()
            return {"count": len(self.log)}

    def write(self, user, kind, action, changed, within):
        with self.changed:
            old = self.documents.get(key_of(kind, changed["_id"], within))
            if old is None and action in ("update", "delete"):
                return {"rejected": f"That {kind} does not exist."}
            target = old or changed
            owner = target["_id"] if kind == "User" else target.get("author", target.get("user"))
            if owner != user and not self.documents["User", user]["isGM"]:
                return {"forbidden": f"{user} may not {action} that {kind}"}
            is_taken = old and action == "create" and kind != "Setting"
            if is_taken and (within or self.rejects_duplicates):
                return {"rejected": "That id already exists."}
            return self.store(kind, action, changed, within)

    def changes_after(self, count):
        with self.changed:
            self.changed.wait_for(lambda: len(self.log) > count or not self.is_open, timeout=20)
            return self.log[count:]

    def file(self, path):
        inside = path.removeprefix("/modules/rollwire/")
        return (
            self.module.read(inside) if inside != path else (FOLDER / Path(path).name).read_bytes()
        )


class Handler(BaseHTTPRequestHandler):
    # It keeps a connection open, which spares a new one and a thread for each request.
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # the tab was closed while it waited
            super().handle()

    def do_GET(self):
        hub, url = self.server.hub, urlsplit(self.path)
        if url.path == "/world":
            hub.store("User", "update", {"_id": parse_qs(url.query)["user"][0], "active": True})
            rules = {"generation": hub.generation, "takes_sub_types": hub.takes_sub_types}
            self.answer_json({**rules, "log": hub.changes_after(0)})
        elif url.path == "/changes":
            self.answer_json(hub.changes_after(int(parse_qs(url.query)["after"][0])))
        else:
            self.answer(hub.file(url.path), mimetypes.guess_type(url.path)[0])

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.answer_json(self.server.hub.write(**body))

    def do_PUT(self):
        hub = self.server.hub
        hub.uploads.append((self.path[1:], self.rfile.read(int(self.headers["Content-Length"]))))
        self.answer_json(hub.takes_uploads)

    def answer_json(self, value):
        self.answer(json.dumps(value).encode(), "application/json")

    def answer(self, body, content_type):
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
