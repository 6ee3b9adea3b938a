"""A progress bar on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from graphtron.jobs import Progress


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """Work that ends within a second shows none."""
    shape = "{l_bar}{bar}| {remaining} left"
    with tqdm(total=100, desc=title, bar_format=shape, leave=False, mininterval=0.5, delay=1) as bar:
        yield lambda done: bar.update(max(100 * done - bar.n, 0))
