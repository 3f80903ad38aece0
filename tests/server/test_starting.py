"""What `rollwire serve` prints, accepts and refuses on starting."""

import re
import sqlite3
import subprocess
from contextlib import closing

import pytest

from rollwire.stores import open_store
from rollwire.stores.format import FORMAT, StoreUnusable
from support.servers import Redis, Seat, Server, free_port


def failure_of(server):
    server.spawn()
    assert server.process.wait(timeout=60) == 1
    assert "Traceback" not in server.output
    return server.output


def test_the_demo_has_a_fight_ready_to_start(tmp_path):
    with Server(tmp_path, "--demo") as server:
        tokens = dict(re.findall(r"#(\w+)=(\S+)", server.output))
        gm, player = (Seat(server, None, tokens[name]) for name in ("gm", "seat"))
        records = gm.connect().records.values()
        ids = {record.name: record.id for record in records if record.record == "character"}
        assert "Raider" not in str(player.connect().records)

        gm.does("fight.join", characters=list(ids.values()))
        blow = gm.does(
            "roll", character=ids["Raider 1"], primary="Axe", targets=[ids["Test Pilot"]]
        )
        shot = player.does(
            "roll", character=ids["Test Pilot"], primary="Pistol", targets=[ids["Raider 1"]]
        )

        assert (len(ids), blow.contests[0].defence.primary) == (6, "Reaction Time")
        assert shot.roll.remarks == ["Cartridges: 11 left after this."]


def test_the_demo_is_the_same_table_on_each_start_and_its_pilot_can_land(tmp_path):
    with Server(tmp_path, "--demo", env={"ROLLWIRE_HOST_KEY": None}) as server:
        links = re.findall(rf"{server.url}/#(\w+)=(\S+)", server.output)
        tokens = dict(links)
        assert list(tokens) == ["host", "gm", "seat", "invite", "watch"]
        assert "--host 0.0.0.0" in server.output
        player = Seat(server, None, tokens["seat"])
        records = player.connect().records.values()
        (saved,) = [record for record in records if record.get("name") == "The landing"]

        landing = player.does("roll", **{k: v for k, v in saved.roll.items() if k != "type"})
        assert [line.value for line in landing.roll.lines][:4] == [3, 3, 3, 1]
        characters = {record.name: record.id for record in records if record.record == "character"}
        player.does("roll", character=characters["Odile the Listener"], primary="Read Thoughts")
        newest = player.does("roll", character=characters["Tamsin Volt"], primary="Lightning")
        assert newest.roll.dice

        server.restart()
        assert re.findall(r"#(\w+)=(\S+)", server.output) == links * 2
        assert player.history()[-1] == newest
        assert len(server.get("/api/tables", tokens["host"]).tables) == 1


def test_a_second_process_a_taken_port_and_a_bad_url_are_each_explained(plain_server, tmp_path):
    assert "Another Rollwire is using" in failure_of(Server(plain_server.folder))
    assert "Try another --port" in failure_of(Server(tmp_path, port=plain_server.port))
    assert "https://example.com" in failure_of(Server(tmp_path, "--public-url", "example.com"))


def test_a_redis_that_would_lose_data_is_refused_with_the_fix(tmp_path):
    with Redis(tmp_path) as redis:
        for name, unsafe, safe in [
            ("appendfsync", "everysec", "always"),
            ("maxmemory-policy", "allkeys-lru", "noeviction"),
            ("appendonly", "no", "yes"),
        ]:
            redis.say(f"CONFIG SET {name} {unsafe}")
            with pytest.raises(
                StoreUnusable, match=f"`{name} {unsafe}`.*`{name} {safe}`.*--disposable"
            ):
                open_store(None, redis.url)

        assert "--disposable" in failure_of(Server(tmp_path, redis=redis))
        with Server(tmp_path, "--disposable", redis=redis) as server:
            assert server.table()


def test_redis_is_reached_with_a_password_over_tls(tmp_path):
    key, certificate, port = tmp_path / "key.pem", tmp_path / "certificate.pem", free_port()
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        [*making.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    tls = ["--tls-port", port, "--tls-cert-file", certificate, "--tls-key-file", key]
    with Redis(tmp_path, *tls, "--tls-auth-clients", "no", "--requirepass", "p@ssword") as redis:
        redis.url = f"rediss://:p%40ssword@127.0.0.1:{port}/0?ssl_ca_certs={certificate}"

        with Server(tmp_path, redis=redis) as server:
            assert server.table().gm.connect().does("clock.advance", seconds=1)
            assert "ssword" not in server.output
        for wrong in (redis.url.replace("p%40", "wrong"), redis.url.partition("?")[0], "ssword"):
            with pytest.raises(StoreUnusable) as refusal:
                open_store(None, wrong)
            assert "ssword@" not in refusal.value.message


def test_a_redis_user_who_cannot_signal_is_refused_with_the_right_that_it_lacks(tmp_path):
    with Redis(tmp_path) as redis:
        redis.url = redis.url.replace("//", "//table:secret@")
        for rights, named in [
            ("resetchannels", "&rollwire:bells"),
            ("&rollwire:bells -subscribe", "+subscribe"),
            ("&rollwire:bells -pubsub", "+pubsub"),
        ]:
            redis.say(f"ACL SETUSER table reset on >secret ~rollwire:* +@all {rights}")
            with pytest.raises(StoreUnusable, match=re.escape(named)):
                open_store(None, redis.url)

        redis.say("ACL SETUSER table +pubsub")
        with Server(tmp_path, redis=redis) as server:
            assert server.table().join().connect().does("dice.roll", formula="d6")


def test_a_redis_cluster_is_refused(tmp_path):
    cluster = Redis(tmp_path, "--cluster-enabled", "yes", "--cluster-port", free_port())
    with cluster, pytest.raises(StoreUnusable, match="Cluster is not supported"):
        open_store(None, cluster.url)


def test_a_password_that_is_not_percent_encoded_is_explained_and_not_quoted(tmp_path):
    with Redis(tmp_path, "--requirepass", "se/cr%41et") as redis:
        for written in ("se/cr%41et", "se#cret", "se%2Fcr%41et"):
            with pytest.raises(StoreUnusable, match="percent-encoded") as refusal:
                open_store(None, redis.url.replace("//", f"//:{written}@"))
            assert written not in refusal.value.message

        open_store(None, redis.url.replace("//", "//:se%2Fcr%2541et@")).close()


def test_data_from_a_newer_version_is_refused_untouched(shared, tmp_path):
    open_store(tmp_path, None).close()
    file = tmp_path / "rollwire.sqlite3"
    with closing(sqlite3.connect(file)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = file.read_bytes()
    redis = shared("redis-server")
    redis.say(f"SELECT 2\r\nHSET rollwire:server format {FORMAT + 1}")

    for url in (None, redis.url.replace("/0", "/2")):
        with pytest.raises(StoreUnusable, match="newer Rollwire"):
            open_store(tmp_path, url)

    assert file.read_bytes() == before


def test_a_file_that_is_no_database_is_set_aside_untouched(tmp_path):
    (tmp_path / "rollwire.sqlite3").write_text("Someone's notes. " * 100)

    open_store(tmp_path, None).close()

    (kept,) = tmp_path.glob("damaged/*/rollwire.sqlite3")
    assert kept.read_text() == "Someone's notes. " * 100
