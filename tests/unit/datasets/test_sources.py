"""Downloads, against a server on the loopback interface."""

import gzip
import hashlib
import io
import socket
import struct
import tarfile
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from warpact import WarpactError
from warpact.datasets import download, sources
from warpact.pipeline import step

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
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.resets:
            self.wfile.write(self.server.resets.pop())
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            return self.connection.close()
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


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("WARPACT_OFFLINE")
    monkeypatch.delenv("WARPACT_MIRROR", raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.refusals, server.resets = [], [], []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def source(port, *pages):
    urls = [f"http://127.0.0.1:{port}{page}" for page in pages]
    return {"files": ["toy.txt"], "sha256": hashlib.sha256(CONTENT).hexdigest(), "urls": urls}


def fetch(server, *pages, **data):
    return sources.fetch("toy", source(server.server_port, *pages), DATA | data)


@pytest.mark.parametrize("page", [page for page in PAGES if page not in BAD_PAGES])
def test_good_download(server, page):
    assert fetch(server, page)["missing"] is None
    assert list(KEPT.parent.iterdir()) == [KEPT]
    assert KEPT.read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("page", "cause"),
    [("/corrupt", "SHA-256"), ("/short", "cut short"), ("/no", "404"), ("/damaged.zip", "damaged")],
)
def test_a_bad_download_is_not_kept(server, waits, page, cause):
    missing = fetch(server, page)["missing"]
    assert cause in missing
    assert "put toy.txt in data/raw/" in missing
    assert not list(KEPT.parent.iterdir())


@pytest.mark.parametrize("listens", [False, True], ids=["refuses", "hangs"])
def test_an_unreachable_server(server, waits, listens):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        record = sources.fetch("toy", source(silent.getsockname()[1], "/good"), DATA)
    assert "does not answer" in record["missing"]
    assert not waits


def test_the_next_address_is_tried(server, waits):
    assert fetch(server, "/corrupt", "/no", "/good", "/toy.gz")["missing"] is None
    assert server.asked == ["/corrupt", "/no", "/good"]


@pytest.mark.parametrize(("mirrored", "asked"), [(CONTENT, []), (b"other", ["/good"])])
def test_the_mirror_comes_first_if_it_is_right(server, mirrored, asked):
    Path("toy.txt").write_bytes(mirrored)
    fetch(server, "/good", mirror=".")
    assert (KEPT.read_bytes(), server.asked) == (CONTENT, asked)


def test_a_wrong_file_of_the_users_is_moved_aside(server):
    KEPT.parent.mkdir(parents=True)
    KEPT.write_bytes(b"precious")
    assert "wrong SHA-256" in fetch(server)["missing"]
    assert [file.read_bytes() for file in KEPT.parent.glob("toy.txt.rejected-*")] == [b"precious"]
    assert not KEPT.exists()


def test_offline(server, monkeypatch):
    monkeypatch.setenv("WARPACT_OFFLINE", "1")
    assert "WARPACT_OFFLINE" in fetch(server, "/good")["missing"]
    assert not server.asked


def test_a_required_network(server):
    with pytest.raises(WarpactError, match=r"data\.required"):
        fetch(server, "/no", required=["toy"])


@pytest.mark.parametrize(("page", "tried_again"), [("/no", False), ("/good", True)])
def test_a_missing_network_is_tried_again_once_a_server_has_it(server, page, tried_again):
    record = Path(sources.RECORD.format(network="toy"))
    record.parent.mkdir(parents=True)
    step.write(fetch(server, "/no"), record)
    toy = {"toy": source(server.server_port, page)}
    assert sources.revisions(toy, sources.RECORD, DATA, ask_servers=False) == {"toy": 0}
    assert server.asked == ["/no"]
    revisions = sources.revisions(toy, sources.RECORD, DATA, ask_servers=True)
    assert revisions == {"toy": int(tried_again)}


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
    assert fetch(server, "/good")["missing"] is None
    assert waits == expected


@pytest.mark.parametrize("sent", [b"", b"HTTP/1.0 200 OK\r\nContent-Length: 4000\r\n\r\n1 2"])
def test_a_reset_connection_is_made_again(server, waits, sent):
    server.resets = [sent] * 3
    assert fetch(server, "/good")["missing"] is None
    assert (KEPT.read_bytes(), waits) == (CONTENT, [0, 2, 4])


def test_a_server_that_stays_busy(server, waits):
    server.refusals = [(503, None)] * 100
    assert "503" in fetch(server, "/good")["missing"]
    assert len(server.asked) == 1 + download.RETRIES
