"""All the measures of a language together, with a shuffled baseline and what is undefined."""

from collections.abc import Callable, Sequence
from math import isnan
from statistics import fmean, stdev

import numpy as np
from pydantic import BaseModel

from gale.analysis.corpus import Corpus, Numbers
from gale.analysis.information import Features, entropy, together, zipf_slope
from gale.analysis.sources import Source, corpus_of
from gale.analysis.topography import Topography
from gale.settings import Seed

MOST_COMPARED, USUAL_LENGTH = 5000, 64  # longer messages cost more to compare, so fewer are
SHUFFLES, FEWER_SHUFFLES, MANY_SYMBOLS = 20, 5, 200_000
OF_MEANINGS = (
    "topsim",
    "posdis",
    "bosdis",
    "meaning_entropy",
    "mutual_information",
    "synonymy",
    "homonymy",
)


class Baseline(BaseModel):
    """The same messages, with the distinct meanings shuffled among them."""

    mean: float
    deviation: float


class Report(BaseModel):
    """Entropies are in bits. A measure that is None has its reason in `undefined`."""

    rows: int
    attributes: list[str]
    distinct_messages: int
    distinct_symbols: int
    topsim: float | None = None
    posdis: float | None = None
    bosdis: float | None = None
    message_entropy: float
    symbol_entropy: float
    meaning_entropy: float | None = None
    mutual_information: float | None = None
    synonymy: float | None = None  # the entropy of the message, given its meaning
    homonymy: float | None = None  # the entropy of the meaning, given its message
    mean_length: float
    zipf_slope: float | None = None
    shuffled: dict[str, Baseline] = {}
    shuffles: int = 0
    topsim_rows: int = 0  # fewer than `rows` if they were sampled
    undefined: dict[str, str] = {}
    warnings: list[str] = []


def analyze(
    source: Source,
    *,
    characters: bool = False,
    prose: bool = False,
    ignore: Sequence[str] = (),
    seed: int | str = 0,
) -> Report:
    """Measure the language of a model, a saved run, a corpus file, or a table like one.

    With `characters`, each character of a message is a symbol. With `prose`, capitals are ignored
    and punctuation is split off. `ignore` names columns that are not attributes. The seed fixes
    the sample and the shuffles.

    >>> import pandas as pd
    >>> said = ["R O", "R X", "B O", "B X"]
    >>> table = pd.DataFrame({"colour": [*"rrbb"], "shape": [*"oxox"], "message": said})
    >>> round(analyze(table).topsim, 9)
    1.0
    """
    rng = np.random.default_rng(Seed.value_of("seed", seed))
    return _measured(corpus_of(source, characters, prose, ignore), rng)


def _measured(corpus: Corpus, rng: np.random.Generator) -> Report:
    report = Report(
        rows=len(corpus.lengths),
        attributes=corpus.attributes,
        distinct_messages=corpus.messages.max() + 1,
        distinct_symbols=corpus.symbols.max() + 1,
        message_entropy=entropy(corpus.messages),
        symbol_entropy=entropy(corpus.symbols),
        mean_length=corpus.lengths.mean(),
        warnings=corpus.warnings,
    )
    if report.distinct_symbols > 1:
        report.zipf_slope = zipf_slope(corpus.symbols)
    else:
        report.undefined["zipf_slope"] = "there is only one symbol"
    if not corpus.attributes:
        report.undefined |= dict.fromkeys(OF_MEANINGS, "the messages come with no meanings")
        return report
    meanings = together(*corpus.meanings.T)
    both, report.meaning_entropy = entropy(together(meanings, corpus.messages)), entropy(meanings)
    report.mutual_information = max(0, report.meaning_entropy + report.message_entropy - both)
    report.synonymy = max(0, both - report.meaning_entropy)
    report.homonymy = max(0, both - report.message_entropy)
    _add_structure(report, corpus, rng)
    return report


def _add_structure(report: Report, corpus: Corpus, rng: np.random.Generator) -> None:
    """The three measures of compositionality."""
    meanings = corpus.meanings[:, corpus.meanings.any(axis=0)]  # the attributes that vary
    report.shuffles = SHUFFLES if len(corpus.symbols) <= MANY_SYMBOLS else FEWER_SHUFFLES

    def add(name: str, measure: Callable[[Numbers], float], own: Numbers) -> None:
        if isnan(value := measure(own)):
            report.undefined[name] = "all pairs of meanings are equally far apart"
            return
        # Rows of one meaning stay together, or mere agreement would pass for structure.
        distinct, of_row = np.unique(own, axis=0, return_inverse=True)
        shuffled = [
            measure(rng.permutation(distinct)[of_row.ravel()]) for _ in range(report.shuffles)
        ]
        report.shuffled[name] = Baseline(mean=fmean(shuffled), deviation=stdev(shuffled))
        setattr(report, name, value)

    if report.distinct_messages == 1:
        report.undefined |= dict.fromkeys(OF_MEANINGS[:3], "every message is the same")
        return
    most = int(MOST_COMPARED / max(1, report.mean_length / USUAL_LENGTH))
    rows = np.sort(rng.permutation(report.rows)[:most])
    report.topsim_rows, topography = len(rows), Topography(corpus, rows)
    if topography.varies:
        add("topsim", topography.similarity, meanings[rows])
    else:
        report.undefined["topsim"] = "all pairs of messages are equally far apart"
    for name, features_of in (("posdis", Features.positions), ("bosdis", Features.counts)):
        if meanings.shape[1] < 2:
            report.undefined[name] = "it takes two attributes that vary"
        elif (features := features_of(corpus)).varying.any():
            add(name, features.disentanglement, meanings)
        else:
            report.undefined[name] = "every message has the same symbols"
