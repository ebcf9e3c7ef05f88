from tests.support.toy_fixtures import installed, provider, server  # noqa: F401
