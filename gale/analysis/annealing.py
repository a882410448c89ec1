"""Splits the nodes of a signed graph into groups, by simulated annealing.

An edge of positive weight wants its ends in one group, and a negative one wants them apart. This is
a Potts model, and with at most two groups it is Ising's.
"""

from math import exp
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gale.chance import Rng, seeded, uniform
from gale.compiled import kernel, rule

Numbers = NDArray[np.int64]

OUT_OF_REACH = -12  # temperatures below the best choice
MOST_SETTLING_SWEEPS = 100
EDGES_PER_CALL = 10**7  # Python answers Ctrl-C only between calls


class Graph(NamedTuple):
    """In compressed rows, with each edge at both of its ends."""

    starts: Numbers
    ends: Numbers
    weights: NDArray[np.float64]

    @classmethod
    def of_matrix(cls, weights: NDArray[Any]) -> "Graph":
        nodes = np.arange(len(weights))
        starts = np.arange(len(nodes) + 1) * len(nodes)
        return cls(starts, np.tile(nodes, len(nodes)), weights.ravel())


class Split(NamedTuple):
    groups: Numbers  # of each node
    sizes: Numbers  # of each group that there may be
    tally: Numbers  # the groups in use, and where to look for an empty one
    # Nodes move in blocks: alone, or with all that a positive edge holds in the same group.
    blocks: Numbers  # of each node: the first node in it
    order: Numbers  # the nodes, block by block
    pulls: NDArray[np.float64]  # of each group, on the block that is moving
    choices: Numbers  # the groups that it may move to
    is_choice: NDArray[np.bool_]


def anneal(graph: Graph, most_groups: int, sweeps: int, tries: int, seed: int) -> Numbers:
    """The group of each node, from the best of some tries."""
    nodes = len(graph.starts) - 1
    room, rng = min(most_groups, nodes), seeded(seed)
    hot, cold = hot_and_cold(graph, room == nodes)
    if cold == np.inf:
        return np.arange(nodes) % max(room, 1)
    temperatures = hot * max(cold / hot, 1e-4) ** np.linspace(0, 1, sweeps)
    stride = 1 + EDGES_PER_CALL // len(graph.ends)
    best, most = np.zeros(nodes, np.int64), -np.inf
    for _ in range(tries):
        groups = np.arange(nodes) % room
        sizes, tally = np.bincount(groups), np.array([room, 0])
        blocks, order = np.arange(nodes), np.arange(nodes)
        space = np.zeros(room), np.zeros(room, np.int64), np.zeros(room, np.bool_)
        split = Split(groups, sizes, tally, blocks, order, *space)
        for first in range(0, sweeps, stride):
            cool(graph, split, temperatures[first : first + stride], rng)
        if (held := settle(graph, split, rng)) > most:
            best, most = blocks if most_groups >= nodes else groups, held
    return best


@kernel
def hot_and_cold(graph: Graph, has_room: bool) -> tuple[float, float]:
    """Where the best-connected node wavers, and where a weak edge holds.

    If every node has room to be alone, only a positive edge can make it waver.
    """
    most, least = 0.0, np.inf
    for node in range(len(graph.starts) - 1):
        squares = 0.0
        for edge in edges_of(graph, node):
            strength = max(graph.weights[edge], 0.0) if has_room else abs(graph.weights[edge])
            squares, least = squares + strength**2, min(least, strength or np.inf)
        most = max(most, squares)
    return max(most**0.5, least), least / 4


@kernel
def cool(graph: Graph, split: Split, temperatures: NDArray[np.float64], rng: Rng) -> None:
    for temperature in temperatures:
        sweep(graph, split, temperature, rng)


@kernel
def sweep(graph: Graph, split: Split, temperature: float, rng: Rng) -> int:
    """Let each block choose its group. Returns how many moved."""
    moved = start = 0
    for stop in range(1, len(split.order) + 1):
        if stop == len(split.order) or split.blocks[split.order[stop]] == split.order[stop]:
            moved += move(graph, split, split.order[start:stop], temperature, rng)
            start = stop
    return moved


@kernel
def settle(graph: Graph, split: Split, rng: Rng) -> float:
    """Move nodes, and then blocks, while that helps. Returns the weight inside groups."""
    for _ in range(MOST_SETTLING_SWEEPS):
        for node in range(len(split.order)):
            split.blocks[node] = split.order[node] = node
        moved = sweep(graph, split, 0.0, rng)
        gather(graph, split)
        if not moved + sweep(graph, split, 0.0, rng):
            break
    held = 0.0
    for node in range(len(split.order)):
        for edge in edges_of(graph, node):
            held += graph.weights[edge] * (split.groups[graph.ends[edge]] == split.groups[node])
    return held


@rule
def gather(graph: Graph, split: Split) -> None:
    """Make a block of each set of nodes that share a group and are joined by positive edges."""
    split.blocks.fill(-1)
    listed = visited = 0
    for first in range(len(split.order)):
        if split.blocks[first] < 0:
            split.blocks[first] = split.order[listed] = first
            listed += 1
        while visited < listed:
            node = split.order[visited]
            visited += 1
            for edge in edges_of(graph, node):
                other = graph.ends[edge]
                is_held = graph.weights[edge] > 0 and split.groups[other] == split.groups[node]
                if is_held and split.blocks[other] < 0:
                    split.blocks[other], split.order[listed] = first, other
                    listed += 1


@rule
def move(graph: Graph, split: Split, block: Numbers, temperature: float, rng: Rng) -> bool:
    home = split.groups[block[0]]
    resize(split, home, -len(block))
    count = offer(split, 0, home)
    # While there is always an empty group, one with no friend in it is never worth joining.
    least = 0.0 if len(split.sizes) == len(split.groups) else -np.inf
    for node in block:
        for edge in edges_of(graph, node):
            if graph.weights[edge] > least:
                count = offer(split, count, split.groups[np.uint64(graph.ends[edge])])
    if count > 1 or split.sizes[home]:
        for node in block:
            add_pulls(graph, split, node)
    if split.sizes[home]:
        count = offer(split, count, unrelated_group(split))
    chosen = choose(split, split.choices[:count], temperature, rng)
    for group in split.choices[:count]:
        split.pulls[group], split.is_choice[group] = 0.0, False
    resize(split, chosen, len(block))
    for node in block:
        split.groups[node] = chosen
    return bool(chosen != home)


@rule
def add_pulls(graph: Graph, split: Split, node: int) -> None:
    """Of the groups on offer, from outside the node's block."""
    block = split.blocks[node]
    for edge in edges_of(graph, node):
        other = np.uint64(graph.ends[edge])
        group = np.uint64(split.groups[other])
        counts = split.is_choice[group] & (split.blocks[other] != block)
        split.pulls[group] += graph.weights[edge] * counts


@rule
def edges_of(graph: Graph, node: int) -> range:
    """Unsigned, so that indexing checks no sign."""
    return range(np.uint64(graph.starts[node]), np.uint64(graph.starts[node + 1]))


@rule
def offer(split: Split, count: int, group: int) -> int:
    if split.is_choice[group]:
        return count
    split.choices[count], split.is_choice[group] = group, True
    return count + 1


@rule
def resize(split: Split, group: int, change: int) -> None:
    split.tally[0] -= split.sizes[group] > 0
    split.sizes[group] += change
    split.tally[0] += split.sizes[group] > 0


@rule
def unrelated_group(split: Split) -> int:
    """An empty one; or if all are in use, one with no pull, if there is any."""
    room, all_in_use = len(split.sizes), split.tally[0] == len(split.sizes)
    for _ in range(room):
        group = split.tally[1]
        if not split.is_choice[group] and (all_in_use or not split.sizes[group]):
            break
        split.tally[1] = (group + 1) % room
    return int(split.tally[1])


@rule
def choose(split: Split, choices: Numbers, temperature: float, rng: Rng) -> int:
    """By Boltzmann's chances. At a temperature of 0, the strongest pull; ties go to the first."""
    best = choices[0]
    for group in choices:
        if split.pulls[group] > split.pulls[best]:
            best = group
    if not temperature:
        return int(best)
    strongest, total = split.pulls[best], 0.0
    for group in choices:
        gap = (split.pulls[group] - strongest) / temperature
        total += exp(gap) if gap > OUT_OF_REACH else 0.0
        split.pulls[group] = total
    drawn = total * uniform(rng)
    for group in choices:
        if split.pulls[group] > drawn:
            return int(group)
    return int(best)
