"""A graph's attributes as the columns of one sparse matrix: numbers, categories and words."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from graphtron.arrays import Floats, Indices, Mask
from graphtron.errors import InputError
from graphtron.graphs.attribute_values import as_numbers, cell_text, single_columns
from graphtron.graphs.classes import hashable
from graphtron.graphs.graph import Graph
from graphtron.phrases import listed, quoted

_FEWEST_COUNT_COLUMNS = 20  # This many columns that are mostly 0 are read as word counts.
_MOST_WORDS = 20_000  # From one column.
_MOST_DENSE_CELLS = 2 * 10**7
_SMOOTHING_ROUNDS, _SMOOTHING = 10, 0.85
_WORD = re.compile(r"\w{2,}")


class Column(NamedTuple):
    attribute: str  # The heading that it comes from.
    title: str
    nodes: Indices  # Where it is not 0.
    values: Floats
    is_count: bool = False


@dataclass(frozen=True, eq=False)
class Features:
    """Numbers are standardised, a category has a 0/1 column for each value, and counts are weighted by tf-idf."""

    matrix: sparse.csr_array
    attributes: tuple[str, ...]  # For each column, as are the next two.
    titles: tuple[str, ...]
    is_count: Mask
    present: Mask  # For each node, whether it has any attribute.
    adjacency: sparse.csr_array
    notes: tuple[str, ...] = ()

    @property
    def is_compressed(self) -> bool:
        """Whether `smoothed` holds principal components, because the columns themselves would not fit."""
        return bool(np.prod(self.matrix.shape) > _MOST_DENSE_CELLS and self.matrix.shape[1] > 32)

    @cached_property
    def smoothed(self) -> Any:
        """Each node's columns mixed with those of the nodes around it, as a dense matrix."""
        size, counts = self.matrix.shape[0], self.is_count
        if self.is_compressed:
            from sklearn.decomposition import TruncatedSVD

            own = TruncatedSVD(max(_MOST_DENSE_CELLS // size, 32), random_state=0).fit_transform(self.matrix)
            counts = np.full(own.shape[1], counts.any())
        else:
            own = self.matrix.toarray()
        looped = self.adjacency / (self.adjacency.data.mean() if self.adjacency.nnz else 1) + sparse.eye_array(size)
        scale = sparse.diags_array(looped.sum(axis=1) ** -0.5)
        step, mixed = (_SMOOTHING * scale @ looped @ scale).tocsr().astype(np.float32), own
        kept = np.float32(1 - _SMOOTHING) * own
        for _ in range(_SMOOTHING_ROUNDS):
            mixed = step @ mixed
            mixed += kept
        lengths = np.sqrt(np.einsum("ij,ij,j->i", mixed, mixed, counts))[:, None]
        return np.divide(mixed, lengths, out=mixed, where=counts & (lengths > 0))


def features_of(graph: Graph, left_out: Collection[str] = (), extra: Any = None) -> Features:
    """`extra` is a matrix of more columns, with a row for each node."""
    size, columns, unused, notes = graph.node_count, list[Column](), list[str](), list[str]()
    numbers: list[tuple[str, str, Floats]] = []
    for attribute in (name for name in graph.attributes if name not in left_out):
        for title, values in single_columns({attribute: graph.attributes[attribute]}):
            cells, codes = _distinct(values)
            try:
                quantities = as_numbers(title, cells)
            except InputError as error:
                notes.append(f"{str(error).partition('. ')[0]}. It is not used.")
                continue
            if quantities is not None:
                numbers.append((attribute, title, quantities[codes]))
            elif found := list(_word_columns(attribute, cells, codes)):
                columns += found
            else:
                unused.append(title)
    columns += _number_columns(numbers, unused)
    columns += _extra_columns(extra, size)
    present = np.zeros(size, dtype=bool)
    for column in columns:
        present[column.nodes] = True
    if unused:
        names = listed(map(quoted, unused), len(unused), most=5)
        notes.append(f"Not used, because all nodes have the same value or all have different words: {names}.")
    attributes, titles = tuple(each.attribute for each in columns), tuple(each.title for each in columns)
    is_count = np.array([column.is_count for column in columns], dtype=bool)
    return Features(
        _matrix(columns, is_count, size), attributes, titles, is_count, present, graph.adjacency, tuple(notes)
    )


def _distinct(values: Sequence[Any]) -> tuple[list[str], Indices]:
    """Each value is parsed once, since a wide table has millions of cells but few different ones."""
    try:
        distinct = dict.fromkeys(values)
    except TypeError:  # A list of tags, for example.
        distinct = dict.fromkeys(values := list(map(hashable, values)))
    code = {value: at for at, value in enumerate(distinct)}
    return list(map(cell_text, distinct)), np.fromiter(map(code.__getitem__, values), np.int32, len(values))


def _number_columns(numbers: list[tuple[str, str, Floats]], unused: list[str]) -> Iterator[Column]:
    mostly_zero = [not (values < 0).any() and 4 * (values > 0).sum() <= len(values) for _, _, values in numbers]
    are_counts = sum(mostly_zero) >= _FEWEST_COUNT_COLUMNS
    for (attribute, title, values), could_count in zip(numbers, mostly_zero, strict=True):
        # Among word counts, a common word is a count too.
        is_flag = bool(np.isin(values, (0, 1)).all()) if are_counts and not could_count else False
        if are_counts and (could_count or is_flag):
            nodes = np.flatnonzero(values > 0)
            yield Column(attribute, title, nodes, values[nodes], is_count=True)
        elif column := _standardised(attribute, title, values):
            yield column
        else:
            unused.append(title)


def _standardised(attribute: str, title: str, values: Floats) -> Column | None:
    nodes = np.flatnonzero(~np.isnan(values))  # A blank counts as the mean.
    filled = values[nodes]
    if not len(nodes) or filled.min() == filled.max():
        return None
    return Column(attribute, title, nodes, ((filled - filled.mean()) / filled.std()).clip(-5, 5))


def _word_columns(attribute: str, cells: list[str], codes: Indices) -> Iterator[Column]:
    """A column of categories, or of free text if its cells have several words and mostly differ."""
    uses = np.bincount(codes)
    filled = sum(int(count) for cell, count in zip(cells, uses, strict=True) if cell)
    words = [_WORD.findall(cell.casefold()) for cell in cells]
    is_text = len(cells) > max(filled / 4, 12) and sum(map(len, words)) > 1.5 * len(cells)
    terms = words if is_text else [[cell.casefold().rstrip(".")] if cell else [] for cell in cells]
    nodes_with = Counter[str]()
    for cell_terms, count in zip(terms, uses.tolist(), strict=True):
        nodes_with.update(dict.fromkeys(cell_terms, count))
    useful = [term for term, count in nodes_with.most_common(_MOST_WORDS) if 1 < count < len(codes)]
    place = {term: at for at, term in enumerate(useful)}
    pairs = [(cell, place[term]) for cell, cell_terms in enumerate(terms) for term in cell_terms if term in place]
    if not pairs:
        return
    by_cell = sparse.csr_array((np.ones(len(pairs)), np.transpose(pairs)), (len(cells), len(useful)))
    by_node = by_cell[codes].tocsc()
    for at, term in enumerate(useful):
        part = slice(*by_node.indptr[at : at + 2])
        title = f"{attribute} has “{term}”" if is_text else attribute
        yield Column(attribute, title, by_node.indices[part], by_node.data[part], is_text)


def _extra_columns(extra: Any, size: int) -> Iterator[Column]:
    if extra is None:
        return
    try:
        matrix = sparse.csc_array(extra, dtype=float)
    except (ValueError, TypeError):
        raise InputError("features must be a matrix of numbers, with a row for each node.") from None
    if matrix.shape[0] != size or np.isinf(matrix.data).any():
        raise InputError(f"features must have {size:,} rows, one for each node, and no infinite value.")
    are_counts = matrix.shape[1] >= _FEWEST_COUNT_COLUMNS and 4 * matrix.nnz <= np.prod(matrix.shape)
    are_counts = are_counts and bool((matrix.data >= 0).all())
    for at in range(matrix.shape[1]):
        part, title = slice(*matrix.indptr[at : at + 2]), f"feature {at}"
        if are_counts:
            yield Column(title, title, matrix.indices[part], matrix.data[part], is_count=True)
        elif column := _standardised(title, title, matrix[:, [at]].toarray().ravel()):
            yield column


def _matrix(columns: list[Column], is_count: Mask, size: int) -> sparse.csr_array:
    if not columns:
        return sparse.csr_array((size, 0), dtype=np.float32)
    lengths = np.array([len(column.nodes) for column in columns])
    nodes, values = np.concatenate([c.nodes for c in columns]), np.concatenate([c.values for c in columns])
    counts = np.repeat(is_count, lengths)
    values[counts] *= np.repeat(1 + np.log((1 + size) / (1 + lengths)), lengths)[counts]
    values[counts] /= np.sqrt(np.bincount(nodes[counts], values[counts] ** 2, size)).clip(1e-300)[nodes[counts]]
    places = np.repeat(np.arange(len(columns)), lengths)
    return sparse.csr_array((values.astype(np.float32), (nodes, places)), (size, len(columns)))
