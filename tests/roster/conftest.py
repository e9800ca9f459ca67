from tests.store.conftest import rpbot

__all__ = ["rpbot"]
