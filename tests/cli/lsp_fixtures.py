"""Fixtures for the tests of `worldc lsp`."""

import pytest
from conftest import BINARY
from lsp_client import Client


@pytest.fixture
def start_server(tmp_path):
    """Starts the server in the scratch folder, and demands that it shuts down cleanly."""
    clients = []

    def start(*flags):
        clients.append(Client([BINARY, "lsp", *flags], tmp_path))
        return clients[-1]

    yield start
    assert [client.stop() for client in clients] == [0] * len(clients)


@pytest.fixture
def editor(start_server):
    client = start_server()
    client.initialize()
    return client
