"""Chooses the sizes and the points at which a claim is likeliest to fail."""

from collections.abc import Iterator, Mapping

import numpy as np

from lessons_lib.derivation.symbols import Array
from lessons_lib.derivation.trials import Claim, Entries, Trial, rough_trial

type Sizes = Mapping[str, int]
# The size of the leading dimension, usually N, and then those of the others: tall, square, wide and tiny.
USUAL = [(4, 3, 2), (6, 2, 4), (3, 3, 3), (2, 4, 3), (1, 1, 1), (9, 5, 1)]
FOR_SEARCH = [(3, 1, 2), (2, 2, 2), (40, 30, 12), (2000, 2, 2)]
ROUGH_WORK, GENERATIONS, ELITE = 60_000, 16, 6
SCALES = (0.3, 0.5, 1, 1, 2, 5)


def dimensions(claim: Claim) -> list[str]:
    """Those that the claim uses, with N or else the first declared in front."""
    used = {name for kind in claim.symbols.values() for name in kind.dimensions}
    used |= {name for part in claim.parts for name in (*part.shape, part.data if part.op == "size" else "")}
    declared = [name for kind in claim.declared.values() for name in kind.dimensions if name in used]
    return sorted(dict.fromkeys(declared), key=lambda name: name != "N")


def sizes_to_try(claim: Claim, patterns: list[tuple[int, int, int]]) -> Iterator[Sizes]:
    names, tried = dimensions(claim), []
    for first, second, third in patterns:
        for lengths in ([first, second, third], [second, first, third], [first, third, second]):
            sizes = dict(zip(names, [lengths[0], *lengths[1:] * len(names)], strict=False))
            if all(kind.allows(sizes) for kind in claim.declared.values() if {*kind.shape} <= {*names}):
                if sizes not in tried:
                    tried.append(sizes)
                    yield sizes
                break


def simple_points(claim: Claim, sizes: Sizes, count: int, rng: np.random.Generator) -> Entries:
    """Small round numbers. In the first two every entry is alike, where an inequality is often tight."""
    entries = {}
    for name, kind in claim.symbols.items():
        entries[name] = rng.choice(np.array(kind.simple, dtype=float), _shape(claim, name, sizes, count))
        entries[name][:2] = np.reshape([min(kind.simple, key=abs), kind.simple[-1]], (2, 1, 1))
    return entries


def suspects(claim: Claim, sizes: Sizes, rng: np.random.Generator, generations: int) -> tuple[Trial, Array]:
    """A trial in floats, and its usable points with the most suspicious first.

    Each generation keeps the points that come nearest to failing, and scatters new ones about them, at
    distances from large to very small.
    """
    count = 24 if sizes else 200
    if generations or max(sizes.values(), default=0) > 4:
        work = _try(claim, sizes, _random(claim, sizes, 1, rng), 1).record.work
        count = int(np.clip(ROUGH_WORK // work, 2 * ELITE, 200 if generations else count))
        generations = int(min(generations, 60 * ROUGH_WORK // (work * count)))
    genes = _random(claim, sizes, count, rng)
    for generation in range(generations + 1):
        trial = _try(claim, sizes, genes, count)
        ranked = np.argsort(_margins(trial), axis=1, kind="stable").T.ravel()
        ranked = ranked[np.sort(np.unique(ranked, return_index=True)[1])]
        if generation < generations:
            genes = _offspring(genes, ranked[: max(ELITE, count // 10)], count, rng)
    return trial, ranked[trial.usable[ranked]]


def ordinary(claim: Claim, sizes: Sizes, count: int, rng: np.random.Generator) -> Trial:
    """A trial in floats at points where nothing is large or small."""
    genes = {name: rng.normal(0, 0.7, _shape(claim, name, sizes, count)) for name in claim.symbols}
    return _try(claim, sizes, genes, count)


def touches_zero(trial: Trial, point: int, rng: np.random.Generator) -> bool:
    """Whether the margin has a dip here that goes down to about 0, and is not just fading away."""
    if trial.excess[point, 0] > 1e-7 * trial.extremes[1][point]:
        return False
    nearby = {}
    for name, kind in trial.claim.symbols.items():
        here = trial.entries[name][point]
        shaken = here * (1 + 0.02 * rng.normal(size=(8, *here.shape)))
        shaken[0] = here
        is_fixed = kind.structure in ("label", "index")
        nearby[name] = np.where(is_fixed | (shaken >= kind.high), here, shaken)
    margin, *around = rough_trial(trial.claim, trial.sizes, nearby, 8).exactly(np.arange(8)).excess[:, 0]
    return bool(sorted(around)[1] > 1000 * margin)


def _shape(claim: Claim, name: str, sizes: Sizes, count: int) -> tuple[int, ...]:
    return count, *(sizes.get(each, 1) for each in claim.symbols[name].shape)


def _try(claim: Claim, sizes: Sizes, genes: Entries, count: int) -> Trial:
    entries = {name: claim.symbols[name].entries(each) for name, each in genes.items()}
    return rough_trial(claim, sizes, entries, count)


def _random(claim: Claim, sizes: Sizes, count: int, rng: np.random.Generator) -> Entries:
    """Real numbers, from which each kind makes its entries. Some lie near the claim's own constants."""
    constants = np.array(
        [1.0, *(abs(float(part.data)) or 1 for part in claim.parts if part.op == "constant")]
    )
    notable = np.arcsinh(np.concatenate([constants, -constants, 1 / constants]))
    scales = np.resize(SCALES, (count, 1, 1))
    genes = {}
    for name, kind in claim.symbols.items():
        genes[name] = rng.normal(size=_shape(claim, name, sizes, count)) * scales
        landmarks = notable[rng.integers(len(notable), size=(count, 1, 1))]
        if kind.entries is np.exp:
            landmarks = np.log(np.sinh(abs(landmarks)))
        near = (rng.random((count, 1, 1)) < 0.3) & (scales > 0.5)
        genes[name] = np.where(
            near, landmarks + genes[name] * 10.0 ** rng.integers(-6, 0, (count, 1, 1)), genes[name]
        )
    return genes


def _offspring(genes: Entries, elite: Array, count: int, rng: np.random.Generator) -> Entries:
    parents, others = np.resize(elite, count), rng.choice(elite, count)
    distances = 10 ** np.where(
        rng.random((count, 1, 1)) < 0.6,
        rng.uniform(-1.5, 0.6, (count, 1, 1)),
        rng.uniform(-8, -1, (count, 1, 1)),
    )
    stretch = rng.normal(size=(count, 1, 1)) * (rng.random((count, 1, 1)) < 0.4)
    children = {}
    for name, each in genes.items():
        moves = distances * rng.normal(size=each.shape) * (rng.random(each.shape) < 0.6)
        # Stepping along the line through two good points follows a narrow valley.
        children[name] = each[parents] + np.where(
            stretch != 0, stretch * (each[others] - each[parents]), moves
        )
        children[name][: len(elite)] = each[elite]
    return children


def _margins(trial: Trial) -> Array:
    """A row for each way of measuring how near each point is to failing. Lower is nearer."""
    claim, by_point = trial.claim, trial.record.by_point
    largest = trial.extremes[1]
    noise = largest * (1e-6 if claim.order or claim.supposed else 1e-14)
    sides = (by_point(abs(trial.left) + abs(trial.right))).max(axis=1) + noise
    excess = (-abs(trial.excess) if claim.relation == "=" else trial.excess).min(axis=1) + noise
    rows = [np.where(trial.record.undefined, -np.inf, excess / largest), excess / sides, excess]
    for sighting in trial.record.sightings[:6]:
        values = by_point(sighting)
        rows += [values.min(axis=1) + noise, noise - values.max(axis=1), abs(values).min(axis=1) + noise]
    return np.where(trial.usable & ~np.isnan(rows), rows, np.inf)
