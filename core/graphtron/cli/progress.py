"""A progress bar on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from graphtron.jobs import Progress


@contextmanager
def progress_bar(title: str, delay: float = 1) -> Iterator[Progress]:
    """Work that ends within `delay` seconds shows none."""
    shape = "{l_bar}{bar}| {remaining} left"
    with tqdm(total=100, desc=title, bar_format=shape, leave=False, mininterval=0.5, delay=delay) as bar:
        yield lambda done: bar.update(max(100 * done - bar.n, 0))
