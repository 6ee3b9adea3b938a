import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """On graphs this small, idle BLAS threads cost more than the fits, and take the other test worker's core."""
    with threadpool_limits(1):
        yield
