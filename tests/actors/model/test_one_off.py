import pytest

from actors.model.events import RequestFailed
from actors.model.one_off import ask_once, check_endpoint
from tests.support.provider import APIS, Answer, Fault, Provider, endpoint
from tools.content import Text


def naming(colour, **fields):
    return lambda request: Answer("", [("report_colour", {"colour": colour})], **fields)


@pytest.mark.parametrize("api", APIS)
async def test_a_single_question_is_retried_and_charged(autojump_clock, api):
    provider, seen = Provider(lambda _: Answer("Yes."), faults={0: Fault()}), []
    source = endpoint(api, prices={"input": 0, "output": 1000})
    replied = await ask_once(
        source, (Text("Well?"),), watch=seen.append, transport=provider.transport()
    )
    assert (replied.message.text, replied.charge.dollars) == ("Yes.", 0.05)
    assert isinstance(seen[0], RequestFailed)


@pytest.mark.parametrize("api", APIS)
@pytest.mark.parametrize(
    ("provider", "failed"),
    [
        ({"brain": naming("Green")}, []),
        ({"brain": naming("unknown")}, ["vision"]),
        ({"brain": naming("green", usage=False)}, ["usage"]),
        ({"brain": lambda _: Answer("It is green.")}, ["tools"]),
        ({"key": "another"}, ["endpoint"]),
        ({"vision": False}, ["endpoint"]),
    ],
)
async def test_one_request_shows_what_an_endpoint_lacks(autojump_clock, api, provider, failed):
    provider = Provider(**provider)
    findings = await check_endpoint(endpoint(api), transport=provider.transport())
    assert [finding.subject for finding in findings if not finding.passed] == failed
    assert provider.count + len(provider.refusals) == 1
