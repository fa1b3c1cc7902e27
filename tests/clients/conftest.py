import socket
import threading

import pytest

from tests.clients.model import Model


@pytest.fixture
def model():
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "run these through `make test-agents`"
    with Model() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
