import os
import socket

import pytest
from hosts.clients import CLIENTS, Claude, Codex, Gemini, OpenCode
from hosts.stub import Stub

collect_ignore_glob = [] if CLIENTS else ["test_*.py"]  # only `make hosts` runs these


@pytest.fixture(autouse=True, scope="session")
def isolated():
    if not CLIENTS or [name for _, name in socket.if_nameindex()] != ["lo"] or os.environ.get("USER"):
        pytest.exit("These tests start real clients. Run them with `make hosts`, which isolates them.", 1)


@pytest.fixture
def stub():
    with Stub() as server:
        yield server
        server.shutdown()


@pytest.fixture(params=[Claude, Codex, Gemini, OpenCode], ids=lambda kind: kind.name)
def client(request, box, stub):
    made = request.param(box, stub)
    yield made
    made.close()
    assert box.json("status")["hook_failures"] == []
