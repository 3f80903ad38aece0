from pathlib import Path
from runpy import run_path

SCRIPT = Path(__file__).parents[3] / "scripts" / "options_reference.py"


def test_the_docs_list_the_options_as_they_are_now():
    script = run_path(str(SCRIPT))
    written = script["PAGE"].read_text(encoding="utf-8")
    assert written == script["page"](), "run scripts/options_reference.py"
