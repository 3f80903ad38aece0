from pathlib import Path
from runpy import run_path

SCRIPT = Path(__file__).parents[3] / "scripts" / "command_reference.py"


def test_the_docs_list_the_commands_as_they_are_now():
    script = run_path(str(SCRIPT))

    assert script["TARGET"].read_text(encoding="utf-8") == script["page"](), "run make docs"
