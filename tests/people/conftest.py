import pytest
from studying import study


@pytest.fixture(scope="module")
def server(folder):
    """A study that runs in the test module's own `folder`."""
    with study(folder) as server:
        yield server
