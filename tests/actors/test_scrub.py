import getpass
import json
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from actors.scrub import Finding, Private, findings, scrub

ADA = Private(("correct horse battery",), "/data/people/alovelace", "alovelace", "engine7.lab.edu")
PLANTED = {
    "correct horse battery": "secret",
    "sk-ant-api03-Abcdefghijklmnop_1234": "key",
    "hf_" + "a1" * 17: "key",
    "ghp_" + "B2" * 18: "key",
    "github_pat_" + "C3_" * 10: "key",
    "AKIA" + "ABCD2345" * 2: "key",
    "xoxb-" + "1234567890-abc": "key",
    "Bearer eyJhbGciOiJIUzI1NiJ9.e30": "key",
    "-----BEGIN RSA PRIVATE KEY-----\nMIIEow==\n-----END RSA PRIVATE KEY-----": "private key",
    "ada.king+runs@mail.example.org": "email address",
    "/data/people/alovelace": "home path",
    "/home/grace": "home path",
    "/Users/grace": "home path",
    "C:\\Users\\Grace": "home path",
    "c:\\\\users\\\\Grace": "home path",
    "/run/user/1000": "home path",
    "192.168.1.17": "IP address",
    "2001:db8::8a2e:370:7334": "IP address",
    "engine7.lab.edu": "host name",
    "Engine7": "host name",
    "ALovelace": "user name",
}
GAME_TEXT = """Sell 20 wood and keep the stone: wood/stone is 4.5, the root of the trouble.
A risk-free-and-very-long-winded task-list-for-the-next-few-turns; the bearer of-bad-news-and-worse.
hovel@12.5, apple_farm@(120,88), 12:30:45, rows[1::2], version 1.7.3, 1.2.3.4.5, 300.1.2.3
http://127.0.0.1:8080/v1 or 0.0.0.0, work/home/market, the town's arena"""


@pytest.mark.parametrize("value", PLANTED)
@pytest.mark.parametrize("around", ["{}", "see ({}), then", "先看{}，再說", '"a\\n{}\\n"'])
def test_a_planted_detail_is_found_and_replaced(value, around):
    text = around.format(value)
    assert PLANTED[value] in {finding.kind for finding in findings(text, ADA)}
    cleaned = scrub(text, ADA)
    assert value[-6:] not in cleaned
    assert findings(cleaned, ADA) == []


def test_a_finding_gives_its_line_and_kind_and_never_the_value():
    assert findings("one\ntwo a@b.org\n\n10.0.0.1", ADA) == [
        Finding("email address", 2),
        Finding("IP address", 4),
    ]
    assert "horse" not in repr(ADA)


@pytest.mark.parametrize(("user", "home"), [("root", "/root"), ("wood", "/home/wood"), ("x", "/")])
def test_ordinary_game_text_is_left_alone_whoever_runs_it(user, home):
    private = Private(("ollama",), home, user, "town")
    assert findings(GAME_TEXT, private) == []
    assert scrub(GAME_TEXT, private) == GAME_TEXT


def test_an_ordinary_name_is_still_taken_out_of_a_path():
    wood = Private(home="/home/wood", user="wood")
    assert scrub("wood is in /home/wood/runs, /root/x", wood) == "wood is in <home>/runs, <home>/x"


def test_this_machine_s_secrets_are_known_but_a_word_of_the_briefing_is_not_a_name(monkeypatch):
    monkeypatch.setenv("LAB_PASSWORD", "tr0ub4dor&3-and-more")
    monkeypatch.setattr(getpass, "getuser", lambda: "fletcher")
    text = "A fletcher says tr0ub4dor&3-and-more"
    assert scrub(text, Private.here()) == "A <user> says [redacted]"
    assert scrub(text, Private.here(own_words="The Fletcher.")) == "A fletcher says [redacted]"


def test_places_alone_can_be_replaced():
    text = "/data/people/alovelace/run on engine7.lab.edu by a@b.org"
    assert scrub(text, ADA, only_places=True) == "<home>/run on <hostname> by a@b.org"


def test_a_mask_keeps_the_count_of_characters_and_of_bytes():
    text = "to josé金𠀀@b.org at 10.0.0.1"
    masked = scrub(text, ADA, keep_size=True)
    assert masked == "to ***·•🞄****** at ********"
    assert (len(masked), len(masked.encode())) == (len(text), len(text.encode()))


def test_json_kept_as_text_is_still_json():
    raw = json.dumps({"note": "\n".join(PLANTED)})
    assert findings(json.loads(scrub(raw, ADA))["note"], ADA) == []


@given(st.lists(st.sampled_from([*PLANTED, " ", "/", ".", "@", "\\", "\n", "a", "1", "<"])))
def test_nothing_is_left_to_find_after_a_scrub(pieces):
    assert findings(scrub("".join(pieces), ADA), ADA) == []


@pytest.mark.parametrize(
    "piece", ["a", "a.", "a@", "a@a.", "1.", "sk-", "bearer ", "/home", "\\", "a:", "-----BEGIN "]
)
def test_the_cost_grows_no_faster_than_the_text(piece):
    def cost(repeats):
        text, start = piece * repeats, time.process_time()
        scrub(text, ADA)
        return time.process_time() - start

    assert cost(40_000) < 0.1 + 60 * cost(2_000)  # quadratic growth would be 400 times
