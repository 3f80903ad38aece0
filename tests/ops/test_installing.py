import io
import re
import subprocess
import sys
import zipfile

from support.servers import Server


def test_a_source_archive_installs_with_no_node_and_serves_the_page_and_the_module(
    tmp_path, pytestconfig, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    build = [sys.executable, "-m", "hatchling", "build", "--directory", tmp_path, "--target"]
    subprocess.run([*build, "sdist"], cwd=pytestconfig.rootpath, check=True)
    (archive,) = tmp_path.glob("*.tar.gz")
    subprocess.run(["tar", "xzf", archive], check=True)
    source = tmp_path / archive.name.removesuffix(".tar.gz")
    assert not list(source.rglob("node_modules"))
    subprocess.run([*build, "wheel"], cwd=source, check=True, env={"PATH": ""})
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    with (tmp_path / "installed/rollwire/static/index.html").open("a") as page:
        page.write("<!-- from the wheel -->")

    env = {"PYTHONPATH": str(tmp_path / "installed")}
    with Server(tmp_path, "--demo", env=env, cold=True) as server:
        assert "from the wheel" in server.request("GET", "/").text
        scripts = re.findall(r'"([^"]+\.js)"', server.request("GET", "/").text)
        answers = [server.request("GET", f"/{script}") for script in scripts]
        assert all(answer.ok for answer in answers)
        assert sum(len(answer.content) for answer in answers) > 10_000
        download = server.get("/foundry/module.json").download.removeprefix(server.url)
        module = zipfile.ZipFile(io.BytesIO(server.request("GET", download).content))
        assert "rollwire.js" in module.namelist()
        assert "GM link" in server.output
