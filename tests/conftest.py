import os
import tempfile

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Set before any test module is imported, so that no test touches the user's own cache.
_cache = tempfile.TemporaryDirectory()
os.environ["ECGC_CACHE_DIR"] = _cache.name

# Many tests start ecgc afresh, and without bytecode each start would compile its source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_unconfigure():
    _cache.cleanup()
