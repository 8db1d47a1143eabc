from tests.loaders.tiger.conftest import pcc

__all__ = ["pcc"]
