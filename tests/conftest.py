import os
import time

import pytest
from hypothesis import HealthCheck, settings
from sandbox import Sandbox

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def box(tmp_path, monkeypatch):
    """Every test gets a scratch home and a clean environment, in this process too."""
    sandbox = Sandbox(tmp_path / "home")
    for name in list(os.environ):
        if not name.startswith("PYTEST"):
            monkeypatch.delenv(name)
    for name, value in sandbox.env.items():
        monkeypatch.setenv(name, value)
    time.tzset()
    monkeypatch.chdir(sandbox.home)
    return sandbox
