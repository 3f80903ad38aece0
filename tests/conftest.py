import gc
import os

from hypothesis import HealthCheck, settings

# Without cached bytecode, each process that a test starts would compile the whole project.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=50,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """What has been imported and collected stays to the end, so the collector need not look at it."""
    gc.freeze()
    gc.set_threshold(20_000)
