"""The config's keys and their types. docs/config.md explains each key.

The names of models, parameters and distances come from their declarations.
"""

from collections.abc import Collection
from contextlib import suppress
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    create_model,
    model_validator,
)

from warpact.datasets import histories
from warpact.datasets.bundled import BUNDLED
from warpact.datasets.survey import domains
from warpact.io.options import READING_OPTIONS, OptionDeclaration, ValueKind
from warpact.measures.catalogue import DISTANCES, MEASURE_NAMES
from warpact.models.catalogue import MODELS, RULES, STARTS, WEIGHTS
from warpact.models.declaration import Model

# The settings that each recipe in datasets/recipes.py needs.
RECIPES = {
    "alliances": {"period"},
    "heavy_rows": {"min_weight"},
    "every_row": set(),
    "distinct_pairs": set(),
}


def _whole(value: Any) -> Any:
    """10.0 is 10: it must count as many, and derive the same seeds."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _from_text(value: Any) -> Any:
    """Snakemake's --config leaves nested values as text, and YAML reads 1e4 as text."""
    if not isinstance(value, str):
        return _whole(value)
    with suppress(ValueError):
        return int(value) if value.isdigit() else _whole(float(value))
    return {"true": True, "false": False}.get(value.lower(), value)


def _null(value: Any) -> Any:
    return None if value == "null" else value


def _network(value: Any) -> Any:
    """A string is short for a path. --config leaves null, and an empty value, as text."""
    if value in ("null", ""):
        return None
    return {"path": value} if isinstance(value, str) else value


def _distinct(values: list[Any]) -> list[Any]:
    if len(set(values)) < len(values):
        raise ValueError(f"{values!r} has a value twice")
    return values


def _one_of(choices: Collection[str]) -> PlainValidator:
    def check(value: Any) -> Any:
        if value not in list(choices):
            raise ValueError(f"{value!r} is not one of {', '.join(choices)}")
        return value

    return PlainValidator(check)


T = TypeVar("T")
Nullable = Annotated[T | None, BeforeValidator(_null)]
Distinct = Annotated[list[T], AfterValidator(_distinct)]
Several = Annotated[list[T], Field(min_length=1), AfterValidator(_distinct)]
Single = Annotated[list[T], Field(min_length=1, max_length=1)]

Boolean = Annotated[bool, BeforeValidator(_from_text)]
Integer = Annotated[int, BeforeValidator(_from_text)]
Number = Annotated[
    float, Field(allow_inf_nan=False), BeforeValidator(_from_text), AfterValidator(_whole)
]
Count = Annotated[Integer, Field(ge=1)]
TwoOrMore = Annotated[Integer, Field(ge=2)]
Positive = Annotated[Number, Field(gt=0)]
Text = Annotated[str, Field(min_length=1)]
Texts = Annotated[list[Text], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]
Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_-]*$")]
Rule = Annotated[str, _one_of(RULES)]
ModelName = Annotated[str, _one_of(MODELS)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Data(Section):
    mirror: Nullable[str]
    required: Distinct[Name]
    timeout: Positive


class Source(Section):
    files: Several[Annotated[str, Field(pattern=r"^[^/\\.][^/\\]*$")]]
    sha256: Annotated[str, Field(pattern="^[0-9a-f]{64}$")] = ""
    urls: list[Annotated[str, Field(pattern="^https?://")]] = Field(default_factory=list)
    origin: str = ""

    @model_validator(mode="after")
    def _downloads_are_checked(self) -> Self:
        if self.urls and not self.sha256:
            raise ValueError("has urls, and so needs a sha256")
        return self


class Counts(Section):
    n: TwoOrMore
    m: Count


class Recipe(Section):
    name: Annotated[str, _one_of(RECIPES)]
    period: str = ""
    min_weight: Number = 0
    counts: Counts | None = None

    @model_validator(mode="after")
    def _has_its_settings(self) -> Self:
        needed = RECIPES[self.name]
        if wrong := needed ^ (self.model_fields_set - {"name", "counts"}):
            verb = "needs" if min(wrong) in needed else "takes no"
            raise ValueError(f"{self.name} {verb} {min(wrong)!r}")
        return self


def _reading_field(option: OptionDeclaration) -> Any:
    """The type and the default of an option of `warpact.read`."""
    if option.choices:
        return Annotated[str, _one_of(option.choices)], ""
    column = Annotated[str | int, BeforeValidator(_whole)]
    return {
        ValueKind.FLAG: (Boolean, False),
        ValueKind.YES_OR_NO: (Boolean | None, None),
        ValueKind.TEXT: (str | None, None),
        ValueKind.TEXTS: (Texts, Field(default_factory=list)),
        ValueKind.NAME_OR_NUMBER: (str | int | None, None),
        ValueKind.PAIR: (list[column] | None, Field(None, min_length=2, max_length=2)),
    }[option.kind]


_READING_FIELDS = {name: _reading_field(option) for name, option in READING_OPTIONS.items()}
Reading: Any = create_model("Reading", __base__=Section, **_READING_FIELDS)


class Network(Reading):
    """A `source` with a `recipe`, or else a `path` with the options of reading."""

    title: Text = ""
    source: Source | None = None
    recipe: Recipe | None = None
    path: Text = ""

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        others = self.model_fields_set - {"title", "source", "recipe"}
        if self.source and others:
            raise ValueError(f"has a source, and so takes no {min(others)}; pick another name")
        if bool(self.source) != bool(self.recipe):
            raise ValueError("needs both a source and a recipe, or neither")
        if not self.source and not self.path:
            raise ValueError("needs a path")
        return self


class Fig1(Section):
    rule: Rule
    n: TwoOrMore
    m: Annotated[Count, Field(le=6)]
    distances: Several[Annotated[Count, Field(le=6)]]


class Fig2(Section):
    rules: Several[Rule]
    n: TwoOrMore
    mean_degree: Positive
    degree_corrected: Boolean


class TailStarts(Section):
    matching: Count
    random: Count
    tree: Count


class PowerLaw(Section):
    rule: Rule
    k_min: TailStarts


class Fig3(Section):
    rules: Several[Rule]
    starts: Several[Annotated[str, _one_of(STARTS)]]
    n: TwoOrMore
    mean_degree: Positive
    weight: Annotated[str, _one_of(WEIGHTS)]
    shortest_distance: Count
    power_law: PowerLaw


class DegreeSweep(Section):
    n: Single[TwoOrMore]
    mean_degree: Several[Positive]


class SizeSweep(Section):
    n: Several[TwoOrMore]
    mean_degree: Single[Positive]


class Fig4(Section):
    rules: Several[Rule]
    realizations: Count
    degree_sweep: DegreeSweep
    size_sweep: SizeSweep


def _parameters_of(model: Model) -> Any:
    def check(section: Section) -> Section:
        model.with_defaults(section.model_dump(exclude_unset=True))
        return section

    fields: dict[str, Any] = {
        parameter.name: (Any if parameter.choices else Number, None)
        for parameter in model.parameters
    }
    return Annotated[create_model(model.name, __base__=Section, **fields), AfterValidator(check)]


_OPTIONS: dict[str, Any] = {name: (_parameters_of(model), None) for name, model in MODELS.items()}
Options = create_model("Options", __base__=Section, **_OPTIONS)


class Fig5(Section):
    models: Several[ModelName]
    realizations: Count
    d_measure_on: Distinct[Name]
    options: Options  # type: ignore[valid-type]


class Tables(Section):
    leiden_runs: Count
    pairs: Annotated[str, _one_of(["all", "connected"])]


class Bold(Section):
    absolute: Positive
    relative: Positive


class Table2(Section):
    model: ModelName
    measure: Annotated[str, _one_of(DISTANCES)]
    bold: Bold


class Audit(Section):
    fig3_realizations: Count
    table2_realizations: Count


class Theory(Section):
    n: TwoOrMore
    mean_degree: Annotated[Number, Field(ge=1, le=100)]


class Landscape(Section):
    n: TwoOrMore
    mean_degree: Positive
    divisions: Count
    closures: Several[Annotated[Number, Field(ge=0, le=1)]]
    realizations: Count
    modularity_realizations: Count

    @model_validator(mode="after")
    def _has_the_four_rules(self) -> Self:
        if 0 not in self.closures:
            raise ValueError("closures must include 0, where the paper's rules lie")
        return self


class AllianceSources(Section):
    states: Source
    pacts: Source
    disputes: Source


class Alliances(Section):
    window: Count
    offset: Annotated[Number, Field(ge=0.001, le=1000)]
    other_windows: Distinct[Count]
    other_offsets: Distinct[Annotated[Number, Field(ge=0.001, le=1000)]]
    sources: AllianceSources


class Rivals(Section):
    bundled: Distinct[Annotated[str, _one_of(BUNDLED)]]
    models: Nullable[Several[ModelName]]
    realizations: Nullable[TwoOrMore]
    measure: Annotated[str, _one_of(MEASURE_NAMES)]


class Survey(Section):
    per_group: Nullable[Count]
    domains: Nullable[Distinct[Annotated[str, _one_of(domains())]]]
    folder: Nullable[Text]
    models: Nullable[Several[ModelName]]
    realizations: Nullable[Annotated[Integer, Field(ge=19)]]  # fewer could reject no model
    simulated: Integer = 0  # of no effect, but the configs of version 0.2.0 have it


class Record(Reading):
    """The arguments of `warpact.dynamics`. Several paths are snapshots, in order."""

    path: Annotated[Texts, Field(min_length=1)]
    domain: Text = ""
    time: str | int | None = None
    window: Annotated[str | int | float | None, BeforeValidator(_from_text)] = None
    merges: Text = ""


class Histories(Section):
    records: Nullable[Distinct[Annotated[str, _one_of(histories.names())]]]
    own: dict[Name, Annotated[Record, BeforeValidator(_network)]]
    snapshot_edges: Count
    models: Nullable[Several[ModelName]]
    realizations: TwoOrMore


class Schema(Section):
    seed: Annotated[Integer, Field(ge=0)]
    batch_size: Count
    threads: Count
    data: Data
    networks: dict[Name, Annotated[Network | None, BeforeValidator(_network)]]
    fig1: Fig1
    fig2: Fig2
    fig3: Fig3
    fig4: Fig4
    fig5: Fig5
    tables: Tables
    table2: Table2
    audit: Audit
    theory: Theory
    landscape: Landscape
    alliances: Nullable[Alliances]
    rivals: Rivals
    survey: Survey
    histories: Histories
