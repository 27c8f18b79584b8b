import pytest


@pytest.fixture(autouse=True)
def in_bulk(bulk_on_few_rows):
    pass


@pytest.fixture
def spy(monkeypatch):
    """Gives a list that gains the arguments of each call. A screen's job is often not to make a call."""

    def watch(owner, name):
        calls, original = [], getattr(owner, name)

        def recorded(*arguments, **options):
            calls.append(arguments)
            return original(*arguments, **options)

        monkeypatch.setattr(owner, name, recorded)
        return calls

    return watch
