"""Downloads a file, and asks again if the server is busy or pauses, or the connection breaks.

The libraries are imported where they are used, so that reading the Snakefile stays quick.
"""

import gzip
import os
import tarfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from warpact.support.errors import WarpactError

if TYPE_CHECKING:
    import requests

BUSY = (429, 500, 502, 503, 504)  # GitHub answers 429 to those who download too fast.
RETRIES = 4
# The whole run waits for the question whether a server answers, so it is repeated only once.
RETRIES_OF_A_QUESTION = 1
# The waits are 0, 2, 4 and 8 times this, unless the server sends Retry-After.
BACKOFF_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 60
CHUNK_BYTES = 65_536


def check_reachable(url: str, timeout: float) -> None:
    """Raise an error with the cause, unless the server has the file or is only busy."""
    import requests

    def ask() -> None:
        with requests.get(url, timeout=timeout, stream=True) as response:
            if response.status_code not in BUSY:
                response.raise_for_status()

    with _explaining_failures(url):
        _with_retries(ask, RETRIES_OF_A_QUESTION)


def download(url: str, name: str, folder: Path, timeout: float) -> Path:
    """The file `name`, from an address that serves it plain, gzipped or in an archive."""
    import pooch

    def save(url: str, path: str, _pooch: object) -> None:
        with _explaining_failures(url):
            _with_retries(partial(_save, url, Path(path), timeout), RETRIES)

    try:
        # pooch is given no hash. Ours is of the unpacked file, since archives of one file differ.
        files = pooch.retrieve(
            url, known_hash=None, fname=name, path=folder, processor=_unpacker(url), downloader=save
        )
    except (tarfile.TarError, zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise WarpactError(f"The archive at {url} is damaged.") from error
    if isinstance(files, str):
        return Path(files)
    for file in map(Path, files):
        if file.name == name:
            return file
    raise WarpactError(f"The archive at {url} holds no {name}.")


@contextmanager
def _explaining_failures(url: str) -> Iterator[None]:
    import requests
    import urllib3

    # For this fault, requests would raise an OSError that cannot be told from a full disk's.
    bundle = os.environ.get("REQUESTS_CA_BUNDLE")
    if bundle and url.startswith("https") and not Path(bundle).exists():
        raise WarpactError(f"REQUESTS_CA_BUNDLE names {bundle}, which does not exist: correct it.")
    try:
        yield
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise WarpactError(_cause_and_remedy(error, url)) from error


def _cause_and_remedy(error: Exception, url: str) -> str:
    from requests.exceptions import HTTPError, ProxyError, SSLError

    host = urlsplit(url).hostname
    response = error.response if isinstance(error, HTTPError) else None
    status = None if response is None else response.status_code
    if isinstance(error, ProxyError) or status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        return (
            f"Your proxy refuses to connect to {host}, or cannot be reached. Check its address and "
            "password in HTTPS_PROXY and HTTP_PROXY, or ask its keeper to allow that host."
        )
    if isinstance(error, SSLError):
        return (
            f"The certificate of {host} could not be verified. If your network inspects secure "
            "connections, set REQUESTS_CA_BUNDLE to the file of your organisation's certificates."
        )
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return (
            f"{host} limits the rate of downloads, and still refuses. Run again in an hour: "
            "the files that were downloaded are kept."
        )
    if response is not None:
        return f"The server says {response.status_code} {response.reason} for {url}."
    if _has_paused(error):
        return f"{host} stopped answering. Run again, or raise data.timeout in the config."
    if _is_broken(error):
        return f"The download from {host} was cut short. Run again."
    return f"{host} does not answer. Without internet, WARPACT_OFFLINE=1 spares you the wait."


def _unpacker(url: str) -> object:
    import pooch

    if _is_named(url, ".zip"):
        return pooch.Unzip()
    if _is_named(url, ".tar.gz"):
        return pooch.Untar()
    if _is_named(url, ".gz"):
        return pooch.Decompress("gzip")
    return None


def _with_retries(request: Callable[[], None], retries: int) -> None:
    """Start again if a connection pauses or breaks. A machine with no network gives up at once."""
    import requests
    import urllib3

    for attempt in range(retries + 1):
        try:
            return request()
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            may_pass = _has_paused(error) or _is_broken(error)
            if attempt == retries or not may_pass:
                raise
            time.sleep(_wait_after(attempt))


def _wait_after(attempt: int) -> float:
    """As urllib3 waits for a busy server: not at all the first time, and then ever longer."""
    if attempt == 0:
        return 0
    return BACKOFF_SECONDS * 2**attempt


def _save(url: str, path: Path, timeout: float) -> None:
    # Some servers call a .gz file's own compression its Content-Encoding. It stays packed here.
    is_packed = _is_named(url, ".gz")
    headers = {"Accept-Encoding": "identity"} if is_packed else {}
    with _session() as session, path.open("wb") as file:
        response = session.get(url, headers=headers, timeout=timeout, stream=True)
        response.raise_for_status()
        file.writelines(response.raw.stream(CHUNK_BYTES, decode_content=not is_packed))


def _is_named(url: str, ending: str) -> bool:
    """The file's name may end the path, as in x.zip?download=1, or the query, as in ?file=x.zip."""
    return any(part.lower().endswith(ending) for part in (urlsplit(url).path, url))


def _has_paused(error: Exception) -> bool:
    """Whether a connection was made, and then nothing came for longer than the time-out."""
    from urllib3.exceptions import ReadTimeoutError

    return any(isinstance(cause, ReadTimeoutError) for cause in (error, *error.args))


def _is_broken(error: Exception) -> bool:
    """Whether a connection was made, and then reset or closed too early."""
    from urllib3.exceptions import ProtocolError

    return any(isinstance(cause, ProtocolError) for cause in (error, *error.args))


def _session() -> "requests.Session":
    """A session that asks a busy server again."""
    import requests
    from urllib3 import Retry

    retry = Retry(
        total=RETRIES,
        connect=0,
        read=False,
        other=0,
        status_forcelist=BUSY,
        backoff_factor=BACKOFF_SECONDS,
        retry_after_max=LONGEST_WAIT_SECONDS,
        raise_on_status=False,
    )
    session = requests.Session()
    for scheme in ("http://", "https://"):
        session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retry))
    return session
