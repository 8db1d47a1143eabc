import pytest

import thetagraph


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    """The folder of an embedded store with the samples."""
    with thetagraph.open(tmp_path_factory.mktemp("store")) as library:
        library.load_samples()
        return library.location
