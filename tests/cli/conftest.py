import pytest
from click.testing import CliRunner
from support import PETS

from ecgc.api import batches
from ecgc.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs `ecgc` in a folder that holds `pets.ecg`."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pets.ecg").write_text(PETS, encoding="utf-8")
    return lambda *args, input=None: CliRunner().invoke(main, args, input, catch_exceptions=False)


@pytest.fixture
def pools(monkeypatch):
    """The size of each pool that gets work. With `--jobs`, all but two sentences go to one."""
    sizes, shared = [], batches._shared

    def noted(pool, *rest):
        sizes.append(pool.size)
        return shared(pool, *rest)

    monkeypatch.setattr(batches, "_shared", noted)
    monkeypatch.setattr(batches, "TRIAL_SECONDS", 1e-9)
    monkeypatch.setattr(batches, "LEAST_SECONDS", 0)
    return sizes
