"""Downloads a file, and asks again if the server is busy or the connection breaks.

The libraries are imported where they are used, so that reading the Snakefile stays quick.
"""

import gzip
import tarfile
import time
import zipfile
import zlib
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from warpact.support.errors import WarpactError

if TYPE_CHECKING:
    import requests

BUSY = (429, 500, 502, 503, 504)  # GitHub answers 429 to those who download too fast.
RETRIES = 4
# The waits are 0, 2, 4 and 8 times this, unless the server sends Retry-After.
BACKOFF_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 60
CHUNK_BYTES = 65_536


def answers(url: str, timeout: float) -> bool:
    """Whether a download is worth trying: the server has the file, or is only busy."""
    import requests

    try:
        with requests.get(url, timeout=timeout, stream=True) as response:
            return response.ok or response.status_code in BUSY
    except requests.RequestException as error:
        return _is_broken(error)


def download(url: str, name: str, folder: Path, timeout: float) -> Path:
    """The file `name`, from an address that serves it plain, gzipped or in an archive."""
    import pooch
    import requests
    import urllib3

    def save(url: str, path: str, _pooch: object) -> None:
        _save_with_retries(url, Path(path), timeout)

    try:
        # pooch is given no hash. Ours is of the unpacked file, since archives of one file differ.
        files = pooch.retrieve(
            url, known_hash=None, fname=name, path=folder, processor=_unpacker(url), downloader=save
        )
    except requests.HTTPError as error:
        response = error.response
        assert response is not None
        raise WarpactError(f"the server says {response.status_code} {response.reason}") from error
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise WarpactError("the server does not answer") from error
    except (tarfile.TarError, zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise WarpactError("the archive is damaged") from error
    if isinstance(files, str):
        return Path(files)
    for file in map(Path, files):
        if file.name == name:
            return file
    raise WarpactError(f"the archive holds no {name}")


def _unpacker(url: str) -> object:
    import pooch

    if _is_named(url, ".zip"):
        return pooch.Unzip()
    if _is_named(url, ".tar.gz"):
        return pooch.Untar()
    if _is_named(url, ".gz"):
        return pooch.Decompress("gzip")
    return None


def _save_with_retries(url: str, path: Path, timeout: float) -> None:
    """The session asks a busy server again, and this starts again if a connection breaks."""
    import requests
    from urllib3.exceptions import ProtocolError

    for attempt in range(RETRIES + 1):
        try:
            _save(url, path, timeout)
            return
        except (requests.ConnectionError, ProtocolError) as error:
            if not _is_broken(error):
                raise
            if attempt == RETRIES:
                raise WarpactError("the download was cut short") from error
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


def _is_broken(error: Exception) -> bool:
    """Whether a connection was made, and then reset or closed too early."""
    from urllib3.exceptions import ProtocolError

    return any(isinstance(cause, ProtocolError) for cause in (error, *error.args))


def _session() -> "requests.Session":
    import requests
    from urllib3 import Retry

    # Only an answer is retried, so that a machine with no network gives up at once.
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
