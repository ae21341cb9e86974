"""The config's keys and their types. docs/workflow.md explains each key.

The names of models, parameters and distances come from their declarations.
"""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    create_model,
    model_validator,
)

from warpact.datasets import histories
from warpact.datasets.bundled import BUNDLED
from warpact.datasets.survey import domains
from warpact.io.options import READING_OPTIONS, OptionDeclaration, ValueKind
from warpact.measures.catalogue import DISTANCES, MEASURE_NAMES, STATISTICS
from warpact.models.catalogue import BY_SIZE, MODELS, RULES, STARTS, WEIGHTS
from warpact.models.declaration import Model
from warpact.pipeline.config_values import (
    Boolean,
    Count,
    Distinct,
    Integer,
    Name,
    Nullable,
    Number,
    OneOrSeveral,
    PlainFileName,
    Positive,
    Several,
    Single,
    Text,
    Texts,
    TwoOrMore,
    from_path,
    from_text,
    model_among,
    one_of,
    whole_if_possible,
)
from warpact.pipeline.step import FIGURE_FORMATS

# The settings that each recipe in datasets/recipes.py needs.
RECIPES = {
    "alliances": {"period"},
    "heavy_rows": {"min_weight"},
    "every_row": set(),
    "distinct_pairs": set(),
}

Rule = Annotated[str, one_of(RULES)]
ModelName = Annotated[str, model_among(MODELS)]
ModelOfAnySize = Annotated[str, model_among(BY_SIZE)]  # one that needs only n and m


def _check_quoted(colour: Any) -> Any:
    if colour is None:
        raise ValueError('has no value. A code needs quotes, as in "#0072B2": # begins a comment')
    return colour


Colour = Annotated[Text, BeforeValidator(_check_quoted)]


class Section(BaseModel):
    """A key that is left out stays out of the config, so a default here only makes it optional."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Data(Section):
    mirror: Nullable[str]
    required: Distinct[Name]
    timeout: Positive


class SourceEntry(Section):
    files: Several[PlainFileName]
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


class RecipeEntry(Section):
    name: Annotated[str, one_of(RECIPES)]
    period: str = ""
    min_weight: Number = 0
    counts: Counts | None = None

    @model_validator(mode="after")
    def _has_its_settings(self) -> Self:
        needed = RECIPES[self.name]
        given = self.model_fields_set - {"name", "counts"}
        for key in sorted(needed | given):
            if key not in given:
                raise ValueError(f"{self.name} needs {key!r}")
            if key not in needed:
                raise ValueError(f"{self.name} takes no {key!r}")
        return self


def _reading_field(option: OptionDeclaration) -> Any:
    """The type and the default of an option of `warpact.read`."""
    if option.choices:
        return Annotated[str, one_of(option.choices)], ""
    column = Annotated[str | int, BeforeValidator(whole_if_possible)]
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


class NetworkEntry(Reading):
    """A `source` with a `recipe`, or else a `path` with the options of reading."""

    title: Text = ""
    source: SourceEntry | None = None
    recipe: RecipeEntry | None = None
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


class ModelEntry(Section):
    """A user's `function`, as file.py:function, or a built-in `model`."""

    function: Text = ""
    model: Annotated[str, one_of(BY_SIZE)] = ""
    parameters: Nullable[dict[str, Annotated[JsonValue, BeforeValidator(from_text)]]] = None
    title: Text = ""

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        if bool(self.function) == bool(self.model):
            raise ValueError("needs either a function or a model")
        if self.model:
            MODELS[self.model].with_defaults(self.parameters or {})
        return self


class Figures(Section):
    style: Nullable[Text]
    width: Annotated[Number, Field(ge=2.5, le=20)]  # inches
    formats: OneOrSeveral[Annotated[str, one_of(FIGURE_FORMATS)]]
    colours: Nullable[dict[ModelName, Colour]]


class Fig1(Section):
    rule: Rule
    n: TwoOrMore
    # The figure has a panel for each merge, so its example must be tiny.
    m: Annotated[Count, Field(le=6)]
    distances: Several[Annotated[Count, Field(le=6)]]


class Fig2(Section):
    rules: Several[ModelOfAnySize]
    n: TwoOrMore
    mean_degree: Positive
    degree_corrected: Boolean


class TailStarts(Section):
    matching: Count
    random: Count
    tree: Count


class PowerLawSection(Section):
    rule: ModelOfAnySize
    k_min: TailStarts


class Fig3(Section):
    rules: Several[ModelOfAnySize]
    starts: Several[Annotated[str, one_of(STARTS)]]
    n: TwoOrMore
    mean_degree: Positive
    weight: Annotated[str, one_of(WEIGHTS)]
    shortest_distance: Count
    power_law: PowerLawSection


class DegreeSweep(Section):
    n: Single[TwoOrMore]
    mean_degree: Several[Positive]


class SizeSweep(Section):
    n: Several[TwoOrMore]
    mean_degree: Single[Positive]


class Fig4(Section):
    rules: Several[ModelOfAnySize]
    statistics: Several[Annotated[str, one_of(STATISTICS)]]
    realizations: Count
    degree_sweep: DegreeSweep
    size_sweep: SizeSweep


def _parameters_of(model: Model) -> Any:
    """The section for a model's parameters, which the model itself checks."""

    def check(section: Section) -> Section:
        model.with_defaults(section.model_dump(exclude_unset=True))
        return section

    fields: dict[str, Any] = {
        parameter.name: (Any if parameter.choices else Number, None)
        for parameter in model.parameters
    }
    return Annotated[create_model(model.name, __base__=Section, **fields), AfterValidator(check)]


_OPTIONS: dict[str, Any] = {
    name: (Nullable[_parameters_of(model)], None)  # type: ignore[misc]
    for name, model in MODELS.items()
}
ModelOptions = create_model("ModelOptions", __base__=Section, **_OPTIONS)


class Fig5(Section):
    models: Several[ModelName]
    realizations: Count
    networks: Nullable[Several[Name]]
    d_measure_on: Distinct[Name]
    options: ModelOptions  # type: ignore[valid-type]


class Tables(Section):
    leiden_runs: Count
    pairs: Annotated[str, one_of(["all", "connected"])]


class Bold(Section):
    absolute: Positive
    relative: Positive


class Table2(Section):
    model: OneOrSeveral[ModelName]
    measure: Annotated[str, one_of(DISTANCES)]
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
    states: SourceEntry
    pacts: SourceEntry
    disputes: SourceEntry


class Alliances(Section):
    window: Count
    offset: Annotated[Number, Field(ge=0.001, le=1000)]
    other_windows: Distinct[Count]
    other_offsets: Distinct[Annotated[Number, Field(ge=0.001, le=1000)]]
    sources: AllianceSources


class Rivals(Section):
    bundled: Distinct[Annotated[str, one_of(BUNDLED)]]
    models: Nullable[Several[ModelName]]
    realizations: Nullable[TwoOrMore]
    measure: Annotated[str, one_of(MEASURE_NAMES)]


class Survey(Section):
    per_group: Nullable[Count]
    domains: Nullable[Distinct[Annotated[str, one_of(domains())]]]
    folder: Nullable[Text]
    models: Nullable[Several[ModelName]]
    realizations: Nullable[Annotated[Integer, Field(ge=19)]]  # Fewer could reject no model.
    simulated: Integer = 0  # It has no effect, but the configs of version 0.2.0 have it.


class RecordEntry(Reading):
    """The arguments of `warpact.dynamics`. Several paths are snapshots, in order."""

    path: Annotated[Texts, Field(min_length=1)]
    domain: Text = ""
    time: str | int | None = None
    end: Literal[False] | str | int | None = None
    removals: Literal[False] | str | None = None
    snapshots: bool | None = None
    window: Annotated[str | int | float | None, BeforeValidator(from_text)] = None
    merges: Text = ""


class HistoriesSection(Section):
    records: Nullable[Distinct[Annotated[str, one_of(histories.names())]]]
    own: dict[Name, Annotated[RecordEntry, BeforeValidator(from_path)]]
    snapshot_edges: Count
    models: Nullable[Several[ModelName]]
    realizations: Integer = 0  # It has no effect, but the configs of version 0.3.0 have it.


class Schema(Section):
    seed: Annotated[Integer, Field(ge=0)]
    batch_size: Count
    threads: Count
    data: Data
    networks: dict[Name, Annotated[NetworkEntry | None, BeforeValidator(from_path)]]
    models: Nullable[dict[Name, Nullable[ModelEntry]]]
    figures: Figures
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
    histories: HistoriesSection
