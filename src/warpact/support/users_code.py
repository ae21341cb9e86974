"""Loads a function from a user's own Python file, which is named as `file.py:function`."""

import inspect
import os
import sys
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from warpact.support.errors import WarpactError


def names_a_function(text: str) -> bool:
    """No built-in model has a colon or a dot in its name."""
    return ":" in text or text.endswith(".py")


@dataclass(frozen=True)
class FunctionInFile:
    """It loads the file on its first call in each process, so it can be sent to a worker."""

    path: Path  # as the user gave it
    name: str
    absolute_path: Path  # A worker may have been started in another folder.

    @classmethod
    def named(cls, text: str) -> "FunctionInFile":
        file, _, name = text.rpartition(":")
        if not file or not name.isidentifier():
            raise WarpactError(f"{text!r} should name a file and a function, as in model.py:draw")
        path = Path(file).expanduser()
        return cls(path, name, path.resolve())

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.load()(*arguments, **keywords)

    def load(self) -> Callable[..., Any]:
        if not self.absolute_path.is_file():
            raise WarpactError(f"there is no file {self.path}")
        module = _module(self.absolute_path, self.absolute_path.read_bytes())
        function = getattr(module, self.name, None)
        if not callable(function):
            raise WarpactError(f"{self.path} has no function {self.name}")
        return function

    def check_takes(self, parameters: Iterable[str]) -> None:
        """Refuse unless it can be called as f(n, m, seed=…, **parameters)."""
        names = list(parameters)
        if "seed" in names:
            raise WarpactError("seed is no parameter: each realization is given its own")
        signature = inspect.signature(self.load())
        arguments = dict.fromkeys(["seed", *names])
        try:
            # The first finds a misspelt parameter, which the second would call a missing one.
            signature.bind_partial(None, None, **arguments)
            signature.bind(None, None, **arguments)
        except TypeError as error:
            call = ", ".join(["n", "m", *(f"{name}=…" for name in arguments)])
            raise WarpactError(
                f"{self.name}{signature} in {self.path} cannot be called with ({call}): {error}"
            ) from None

    def source_files(self) -> list[Path]:
        """The file, and those beside it that have been imported, as it may have imported them."""
        self.load()
        folder = self.absolute_path.parent
        imported = set()
        for name, module in list(sys.modules.items()):
            file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
            package = name.partition(".")[0]
            if file and package != "warpact":
                path = Path(file)
                if path == folder / f"{package}.py" or path.is_relative_to(folder / package):
                    imported.add(Path(os.path.relpath(path)))
        return [self.path, *sorted(imported - {self.path})]


@cache
def _module(path: Path, source: bytes) -> ModuleType:
    """Run the file as a script would be run, but not as `__main__`.

    An import would trust compiled code of the same date and size, and so could miss a quick edit.
    """
    module = ModuleType(f"users_file_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # A dataclass looks its module up there.
    folder = str(path.parent)
    if folder not in sys.path:
        sys.path.append(folder)
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise WarpactError(f"{path} could not be loaded: {failure_in(path, error)}") from error
    return module


def failure_in(file: str | Path | None, error: BaseException) -> str:
    """An error in words, with the last line of the user's file that it passed through."""
    described = f"{type(error).__name__}: {error}"
    frames = traceback.extract_tb(error.__traceback__)
    own_frames = [frame for frame in frames if frame.filename == str(file)]
    if not own_frames:
        return described
    frame = own_frames[-1]
    return f"{described}, at line {frame.lineno} of {Path(frame.filename).name}: {frame.line}"


def file_of(function: Callable[..., Any]) -> str | Path | None:
    """Where a user's function is written, as tracebacks name that place."""
    if isinstance(function, FunctionInFile):
        return function.absolute_path
    code = getattr(function, "__code__", None)
    return code.co_filename if code else None
