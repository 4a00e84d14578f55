"""The server answers its own page, and nobody and nothing else."""

import http.client
import json
import socket

import pytest

import craton as ct
from craton.viewer.server import MAX_REQUEST_BYTES, Server
from craton.viewer.things import as_subject
from support.browser import serving

DESCRIBE = b'{"name": "describe"}'


@pytest.fixture(scope="module")
def server():
    with serving(ct.shapes.box()) as running:
        yield running


def ask(server, method="POST", path="/request", body=DESCRIBE, **changes):
    """A header that is None is left out."""
    headers = {
        "Host": f"127.0.0.1:{server.server_address[1]}",
        "Content-Type": "application/json",
        "Content-Length": str(len(body)),
    } | {name.replace("_", "-"): value for name, value in changes.items()}
    connection = http.client.HTTPConnection(*server.server_address, timeout=30)
    try:
        connection.putrequest(method, path, skip_host=True)
        for name, value in headers.items():
            if value is not None:
                connection.putheader(name, value)
        connection.endheaders(body)
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


def answer_to(server, request):
    status, packed = ask(server, body=json.dumps(request).encode())
    assert status == 200
    end = 4 + int.from_bytes(packed[:4], "little")
    return json.loads(packed[4:end])[0], packed[end:]


def test_it_listens_on_loopback_only(server):
    assert server.socket.family == socket.AF_INET
    assert server.socket.getsockname()[0] == "127.0.0.1"


def test_it_serves_its_page_and_the_thing_shown(server):
    here = f"localhost:{server.server_address[1]}"
    assert ask(server, "GET", "/", b"", Host=here)[1].startswith(b"<!doctype html>")
    assert ask(server, Host=here, Origin=f"http://{here}")[0] == 200
    assert answer_to(server, {"name": "scene"})[1][:4] == b"glTF"


@pytest.mark.parametrize(
    "host", [None, "", "127.0.0.1", "127.0.0.1:1", "other.test:{}", "localhost.other.test:{}"]
)
def test_another_host_header_is_refused(server, host):
    host = host and host.format(server.server_address[1])
    assert ask(server, Host=host)[0] == 403
    assert ask(server, "GET", "/", b"", Host=host)[0] == 403


@pytest.mark.parametrize("origin", ["null", "http://other.test", "http://127.0.0.1:1", ""])
def test_another_origin_is_refused(server, origin):
    assert ask(server, Origin=origin)[0] == 403


def test_no_file_is_served(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    for path in "/notes.txt", f"{tmp_path}/notes.txt", "/../notes.txt", "/%2e%2e/", "/request":
        assert ask(server, "GET", path, b"") == (404, b"There is nothing here.")


@pytest.mark.parametrize(
    ("status", "changes"),
    [
        (413, {"body": b"", "Content_Length": str(MAX_REQUEST_BYTES + 1)}),
        (413, {"body": b"", "Content_Length": "9" * 5000}),
        (411, {"body": b"", "Content_Length": "-1"}),
        (411, {"body": b"", "Content_Length": None}),
        (415, {"Content_Type": "text/plain"}),
        (400, {"body": b"[]"}),
        (400, {"body": b"\xff{"}),
        (400, {"body": b"[" * MAX_REQUEST_BYTES}),
        (501, {"body": b"", "method": "PUT"}),
    ],
)
def test_a_bad_request_is_refused_and_the_server_goes_on(server, status, changes):
    assert ask(server, **changes)[0] == status
    assert ask(server, body=DESCRIBE.ljust(MAX_REQUEST_BYTES))[0] == 200


def test_a_request_that_it_cannot_answer_gets_the_reason(server):
    assert "no request 'reseed'" in answer_to(server, {"name": "reseed"})[0]["error"]
    assert "needs a name" in answer_to(server, {"name": "scene", "params": 1})[0]["error"]


def test_a_bad_port_is_named(server):
    port, box = server.server_address[1], as_subject(ct.shapes.box())
    with pytest.raises(ct.FileError, match=f"cannot listen on port {port}"):
        Server(box, port)
    with pytest.raises(ct.ArgumentError, match="from 0 to 65535"):
        Server(box, 70000)
