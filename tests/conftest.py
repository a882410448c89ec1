import gc

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # Mesa 3.3 frees no model that has agents, so collecting gets ever slower


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, scope="session")
def compiled():
    """Fill the cache first, so that no command under test stops to compile."""
    from gale import GaleModel

    GaleModel(rng=0)
