"""Downloads, against a server on the loopback interface."""

import gzip
import hashlib
import io
import shutil
import socket
import ssl
import struct
import subprocess
import tarfile
import threading
import time
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from runs import require
from systems import needs_posix
from warpact import WarpactError
from warpact.datasets import download, sources

CONTENT = b"1 2\n2 3\n" * 500
DATA = {"mirror": None, "required": [], "timeout": 0.5}
KEPT = Path("data/raw/toy.txt")


def archives():
    zipped, tarred = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("folder/toy.txt", CONTENT)
    with tarfile.open(fileobj=tarred, mode="w:gz") as archive:
        member = tarfile.TarInfo("toy.txt")
        member.size = len(CONTENT)
        archive.addfile(member, io.BytesIO(CONTENT))
    return {"/toy.zip": zipped.getvalue(), "/toy.tar.gz": tarred.getvalue()}


PAGES = {
    "/good": CONTENT,
    "/corrupt": CONTENT.replace(b"3", b"4"),
    "/short": CONTENT,
    "/toy.gz": gzip.compress(CONTENT),
    "/encoded.gz": gzip.compress(CONTENT),
    "/encoded": gzip.compress(CONTENT),
    "/damaged.zip": b"no archive",
    **archives(),
}
PAGES["/toy.zip?download=1"] = PAGES["/get?file=toy.zip"] = PAGES["/toy.zip"]
BAD_PAGES = ["/corrupt", "/short", "/damaged.zip"]


class Handler(BaseHTTPRequestHandler):
    def do_CONNECT(self):
        """As a proxy, it lets nobody through."""
        self.send_error(403)

    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.resets:
            self.wfile.write(self.server.resets.pop())
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            return self.connection.close()
        if self.server.pauses:
            self.wfile.write(self.server.pauses.pop())
            return threading.Event().wait(2 * DATA["timeout"])
        if self.server.refusals:
            status, retry_after = self.server.refusals.pop(0)
            self.send_response(status)
            if retry_after:
                self.send_header("Retry-After", retry_after)
            return self.end_headers()
        if self.path not in PAGES:
            return self.send_error(404)
        self.send_response(200)
        if self.path.startswith("/encoded"):
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", len(PAGES[self.path]))
        self.end_headers()
        self.wfile.write(PAGES[self.path][: 100 if self.path == "/short" else None])


@contextmanager
def serving(tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.asked, server.refusals, server.resets, server.pauses = [], [], [], []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("WARPACT_OFFLINE")
    monkeypatch.delenv("WARPACT_MIRROR", raising=False)
    with serving() as server:
        yield server


def source(port, *pages):
    urls = [f"http://127.0.0.1:{port}{page}" for page in pages]
    return {"files": ["toy.txt"], "sha256": hashlib.sha256(CONTENT).hexdigest(), "urls": urls}


def fetch(server, *pages, **data):
    sources.fetch("toy.txt", source(server.server_port, *pages), DATA | data)


def find(toy, may_ask_servers=True, **data):
    return sources.Sources({"toy": toy}, DATA | data, lambda: may_ask_servers).find(["toy"])["toy"]


@pytest.mark.parametrize("page", [page for page in PAGES if page not in BAD_PAGES])
def test_good_download(server, page):
    fetch(server, page)
    assert list(KEPT.parent.iterdir()) == [KEPT]
    assert KEPT.read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("page", "cause"),
    [("/corrupt", "SHA-256"), ("/short", "cut short"), ("/no", "404"), ("/damaged.zip", "damaged")],
)
def test_a_bad_download_is_not_kept(server, waits, page, cause):
    with pytest.raises(WarpactError, match=f"(?s){cause}.*WARPACT_OFFLINE=1"):
        fetch(server, page)
    assert not list(KEPT.parent.iterdir())


def test_the_plan_is_the_same_before_and_after_a_download(server):
    toy = source(server.server_port, "/no", "/good")
    before = find(toy)
    fetch(server, "/no", "/good")
    server.asked.clear()
    assert find(toy).raw_files == before.raw_files
    assert (list(before.files), server.asked) == ([str(KEPT)], [])


@needs_posix
def test_a_plan_that_may_not_ask_does_without(server):
    found = find(source(server.server_port, "/good"), may_ask_servers=False)
    assert "put toy.txt in data/raw/" in found.missing
    assert not server.asked


@pytest.mark.parametrize(("listens", "cause"), [(False, "not answer"), (True, "data.timeout")])
def test_an_unreachable_server(server, waits, listens, cause):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        found = find(source(silent.getsockname()[1], "/good"))
    assert cause in found.explanation
    assert not any(waits)


@pytest.fixture
def secure_source(server, monkeypatch):
    for variable in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(variable, raising=False)
    return source(0) | {"urls": [f"https://127.0.0.1:{server.server_port}/good"]}


@needs_posix
def test_a_bad_certificate_and_its_remedy(secure_source, monkeypatch):
    require(shutil.which("openssl"), "needs openssl")
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out own.pem -subj /CN=test"
    names = "subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-addext", names], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("own.pem", "key.pem")
    with serving(context) as secure:
        toy = secure_source | {"urls": [f"https://127.0.0.1:{secure.server_port}/good"]}
        assert "certificate of 127.0.0.1 could not be verified" in find(toy).explanation
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", "misspelt.pem")
        assert "misspelt.pem, which does not exist" in find(toy).explanation
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", "own.pem")
        assert not find(toy).missing


def test_a_proxy_that_refuses(server, secure_source, monkeypatch):
    for variable in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{server.server_port}")
    assert "Your proxy refuses" in find(secure_source).explanation


def test_a_rate_limit(server, waits):
    server.refusals = [(429, None)] * 100
    assert not find(source(server.server_port, "/good")).missing
    with pytest.raises(WarpactError, match=r"limits the rate of downloads.*Run again"):
        fetch(server, "/good")


@pytest.mark.parametrize("sent", [b"", b"HTTP/1.0 200 OK\r\nContent-Length: 4000\r\n\r\n1 2"])
def test_a_pause_is_no_absence(server, waits, sent):
    server.pauses = [sent]
    assert not find(source(server.server_port, "/good")).missing
    server.pauses = [sent]
    fetch(server, "/good")
    assert KEPT.read_bytes() == CONTENT


def test_the_next_address_is_tried(server, waits):
    fetch(server, "/corrupt", "/no", "/good", "/toy.gz")
    assert server.asked == ["/corrupt", "/no", "/good"]


@pytest.mark.parametrize(("mirrored", "asked"), [(CONTENT, []), (b"other", ["/good"])], ids=len)
def test_the_mirror_comes_first_if_it_is_right(server, mirrored, asked):
    Path("toy.txt").write_bytes(mirrored)
    fetch(server, "/good", mirror=".")
    assert (KEPT.read_bytes(), server.asked) == (CONTENT, asked)


def test_a_wrong_file_of_the_users_is_named_and_stays(server):
    KEPT.parent.mkdir(parents=True)
    KEPT.write_bytes(b"precious")
    with pytest.raises(WarpactError, match="wrong SHA-256"):
        find(source(server.server_port, "/good"))
    assert KEPT.read_bytes() == b"precious"


def test_offline(server, monkeypatch):
    monkeypatch.setenv("WARPACT_OFFLINE", "1")
    assert "WARPACT_OFFLINE" in find(source(server.server_port, "/good")).explanation
    assert not server.asked


def test_a_required_network(server):
    with pytest.raises(WarpactError, match=r"data\.required"):
        find(source(server.server_port, "/no"), required=["toy"])


@pytest.fixture
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr(time, "sleep", seconds.append)
    return seconds


@pytest.mark.parametrize(
    ("refusals", "expected"),
    [
        ([(429, "7")], [7]),
        ([(503, None)] * 3, [2, 4]),
        ([(429, "86400")], [download.LONGEST_WAIT_SECONDS]),
    ],
)
def test_a_busy_server_is_waited_for(server, waits, refusals, expected):
    server.refusals = list(refusals)
    fetch(server, "/good")
    assert waits == expected


@pytest.mark.parametrize("sent", [b"", b"HTTP/1.0 200 OK\r\nContent-Length: 4000\r\n\r\n1 2"])
def test_a_reset_connection_is_made_again(server, waits, sent):
    server.resets = [sent] * 3
    fetch(server, "/good")
    assert (KEPT.read_bytes(), waits) == (CONTENT, [0, 2, 4])


def test_a_server_that_stays_busy(server, waits):
    server.refusals = [(503, None)] * 100
    with pytest.raises(WarpactError, match="503"):
        fetch(server, "/good")
    assert len(server.asked) == 1 + download.RETRIES
