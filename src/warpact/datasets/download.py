"""Downloads a file, and waits for a server that is busy."""

import gzip
import tarfile
import zipfile
import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from warpact.support.errors import WarpactError

if TYPE_CHECKING:
    import requests

BUSY = (429, 500, 502, 503, 504)
RETRIES = 4
BACKOFF_SECONDS = 1.0  # the waits are 0, 2, 4 and 8 times this, unless the server sends Retry-After
LONGEST_WAIT_SECONDS = 60


def answers(url: str, timeout: float) -> bool:
    """Whether a download is worth trying: the server has the file, or is only busy."""
    import requests

    try:
        with requests.get(url, timeout=timeout, stream=True) as response:
            return response.ok or response.status_code in BUSY
    except requests.RequestException:
        return False


def download(url: str, name: str, folder: Path, timeout: float) -> Path:
    """The file `name`, from an address that serves it plain, gzipped or in an archive."""
    import pooch
    import requests

    def save(url: str, path: str, _: object) -> None:
        with _session() as session, session.get(url, timeout=timeout, stream=True) as response:
            response.raise_for_status()
            with Path(path).open("wb") as file:
                file.writelines(response.iter_content(1 << 16))

    unpackers = {".zip": pooch.Unzip(), ".tar.gz": pooch.Untar(), ".gz": pooch.Decompress("gzip")}
    unpacker = next((unpack for end, unpack in unpackers.items() if url.endswith(end)), None)
    try:
        # The hash is of the unpacked file, since archives of one file differ.
        files = pooch.retrieve(url, None, name, folder, unpacker, save)
    except requests.HTTPError as error:
        raise WarpactError(str(error).partition(" for url")[0]) from error
    except requests.exceptions.ChunkedEncodingError as error:
        raise WarpactError("the download was cut short") from error
    except requests.RequestException as error:
        raise WarpactError("the server does not answer") from error
    except (tarfile.TarError, zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise WarpactError("the archive is damaged") from error
    if isinstance(files, str):
        return Path(files)
    for file in map(Path, files):
        if file.name == name:
            return file
    raise WarpactError(f"the archive holds no {name}")


def _session() -> "requests.Session":
    import requests
    from urllib3 import Retry

    # Only an answer is retried, so that a machine with no network gives up at once.
    retry = Retry(
        total=RETRIES,
        connect=0,
        read=0,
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
