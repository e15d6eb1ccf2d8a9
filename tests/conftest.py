import contextlib
import gc
import itertools
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers
from sandbox import Sandbox, environment

from finchmem.sweep.evidence import quick

EXAMPLES = int(os.environ.get("TEST_EXAMPLES", "50"))  # of each property test; try 1000 after a change to a parser
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=EXAMPLES,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Hypothesis parses every module of ours for constants to try. That takes seconds, and any edit would change the seeds.
providers.is_local_module_file = lambda file: False
gc.set_threshold(50_000)  # the default walks everything that is imported many times over
_NUMBERS = itertools.count()


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _bare_environment():
    with environment({name: value for name, value in os.environ.items() if name.startswith("PYTEST")}):
        yield


@pytest.fixture
def tmp_path(tmp_path_factory, request):
    """Pytest's own reads the names of all earlier folders to number the next one."""
    folder, failed = tmp_path_factory.mktemp(f"test-{next(_NUMBERS)}", numbered=False), request.session.testsfailed
    yield folder
    if request.session.testsfailed == failed:  # now is many times quicker than once the files have reached the disk
        shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(autouse=True)
def box(tmp_path, monkeypatch):
    """Every test gets a scratch home and a clean environment, in this process too."""
    sandbox = Sandbox(tmp_path / "home")
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)  # no test cuts the power, so none waits for the disk
    monkeypatch.setattr(quick, "_SECONDS", 120)  # or a busy machine would decide what is served
    with environment(os.environ | sandbox.env), contextlib.chdir(sandbox.home):
        yield sandbox
        monkeypatch.undo()  # first, or it would bring this test's variables back
