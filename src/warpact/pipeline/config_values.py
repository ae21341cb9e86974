"""The types of the config's values, which also take them as Snakemake and YAML deliver them."""

from collections.abc import Collection
from contextlib import suppress
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, ValidationInfo

from warpact.models.catalogue import MODELS

TRUTH_VALUES = {"true": True, "false": False}


def whole_if_possible(value: Any) -> Any:
    """10.0 is 10: it must count as many, and derive the same seeds."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value


def from_text(value: Any) -> Any:
    """Snakemake's --config leaves nested values as text, and YAML reads 1e4 as text."""
    if not isinstance(value, str):
        return whole_if_possible(value)
    with suppress(ValueError):
        if value.isdigit():
            return int(value)
        return whole_if_possible(float(value))
    return TRUTH_VALUES.get(value.lower(), value)


def from_path(value: Any) -> Any:
    """A string is short for a path. --config leaves null, and an empty value, as text."""
    if value in ("null", ""):
        return None
    if isinstance(value, str):
        return {"path": value}
    return value


def one_of(choices: Collection[str]) -> PlainValidator:
    return PlainValidator(lambda value: _checked_choice(value, choices))


def model_among(built_in: Collection[str]) -> PlainValidator:
    """The name of one of these models, or of one that the config itself defines."""

    def check(value: Any, info: ValidationInfo) -> Any:
        own = info.context["own_models"] if info.context else []
        if value in list(MODELS) and value not in built_in:
            raise ValueError(f"{value} is made from a real network, and here there is none")
        return _checked_choice(value, [*built_in, *own])

    return PlainValidator(check)


def _checked_choice(value: Any, choices: Collection[str]) -> Any:
    # The value may be a list, which cannot be looked up in a dict.
    if value not in list(choices):
        raise ValueError(f"{value!r} is not one of {', '.join(choices)}")
    return value


def _from_null(value: Any) -> Any:
    return None if value == "null" else value


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _check_distinct(values: list[Any]) -> list[Any]:
    if len(set(values)) < len(values):
        raise ValueError(f"{values!r} has a value twice")
    return values


T = TypeVar("T")
Nullable = Annotated[T | None, BeforeValidator(_from_null)]
Distinct = Annotated[list[T], AfterValidator(_check_distinct)]
Several = Annotated[list[T], Field(min_length=1), AfterValidator(_check_distinct)]
OneOrSeveral = Annotated[Several[T], BeforeValidator(_as_list)]
Single = Annotated[list[T], Field(min_length=1, max_length=1)]

Boolean = Annotated[bool, BeforeValidator(from_text)]
Integer = Annotated[int, BeforeValidator(from_text)]
Number = Annotated[
    float, Field(allow_inf_nan=False), BeforeValidator(from_text), AfterValidator(whole_if_possible)
]
Count = Annotated[Integer, Field(ge=1)]
TwoOrMore = Annotated[Integer, Field(ge=2)]
Positive = Annotated[Number, Field(gt=0)]
Text = Annotated[str, Field(min_length=1)]
Texts = Annotated[list[Text], BeforeValidator(_as_list)]
# A name becomes part of a file's name. It has no dot, so that the studies' own names can have one.
Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_-]*$")]
PlainFileName = Annotated[str, Field(pattern=r"^[^/\\.][^/\\]*$")]  # not hidden, and in no folder
