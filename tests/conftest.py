import gc
import os
import tempfile

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Set before any test module is imported, so that no test touches the user's own cache.
_cache = tempfile.TemporaryDirectory()
os.environ["ECGC_CACHE_DIR"] = _cache.name

# Many tests start ecgc afresh, and without bytecode each start would compile its source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


# As in the commands. At its usual pace, the collector would take a fifth of the tests' time.
gc.set_threshold(1_000_000, 1, 1)


@pytest.fixture(autouse=True, scope="module")
def lasting_objects_are_set_aside():
    """What is left after a module is mostly cached grammars, which the collector can pass over."""
    yield
    gc.collect()
    gc.freeze()


def pytest_unconfigure():
    _cache.cleanup()
