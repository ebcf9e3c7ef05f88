import json
from types import SimpleNamespace

import pytest

from tools.declaration import ToolError
from tools.fields import FieldError, parse
from tools.notes import NOTE_TOOLS, PAGE_BYTES, PLAYBOOK_TOOLS, Notes, Page

TOOLS = {tool.name: tool for tool in (*NOTE_TOOLS, *PLAYBOOK_TOOLS)}


@pytest.fixture
def desk():
    return SimpleNamespace(notes=Notes(playbook=Page(3, "Build farms. Sell bread. Sell iron.")))


async def call(desk, tool, **arguments):
    (text,) = await parse(TOOLS[tool], arguments).run(desk)
    return json.loads(text.text)


async def test_a_plan_is_replaced_whole(desk):
    await call(desk, "update_plan", plan=[{"step": "Wood", "status": "pending"}] * 2)
    plan = [{"step": "Bread", "status": "in_progress"}]
    assert await call(desk, "update_plan", plan=plan) == {"plan": plan}
    assert [step.step for step in desk.notes.plan] == ["Bread"]


async def test_a_plan_of_21_steps_is_refused(desk):
    with pytest.raises(FieldError, match="at most 20"):
        await call(desk, "update_plan", plan=[{"step": "Wood", "status": "pending"}] * 21)


async def test_the_notebook_starts_empty_and_counts_its_revisions(desk):
    assert await call(desk, "notebook_read") == {"revision": 0, "text": ""}
    await call(desk, "notebook_write", revision=0, text="Iron is north.")
    assert await call(desk, "notebook_read") == {"revision": 1, "text": "Iron is north."}


@pytest.mark.parametrize("tool", ["notebook_write", "playbook_write"])
async def test_a_stale_revision_changes_nothing(desk, tool):
    before = desk.notes
    with pytest.raises(ToolError, match="not 7"):
        await call(desk, tool, revision=7, text="New")
    assert desk.notes == before


async def test_a_page_is_measured_in_bytes(desk):
    await call(desk, "notebook_write", revision=0, text="é" * (PAGE_BYTES // 2))
    with pytest.raises(ToolError, match="8193 bytes"):
        await call(desk, "notebook_write", revision=1, text="é" * (PAGE_BYTES // 2) + ".")


async def test_an_edit_replaces_one_passage(desk):
    await call(desk, "playbook_edit", revision=3, before="iron", after="stone")
    assert await call(desk, "playbook_read") == {
        "revision": 4,
        "text": "Build farms. Sell bread. Sell stone.",
    }


@pytest.mark.parametrize(("before", "count"), [("Sell", 2), ("Buy", 0)])
async def test_an_edit_needs_a_passage_that_occurs_once(desk, before, count):
    with pytest.raises(ToolError, match=f"occurs {count} times"):
        await call(desk, "playbook_edit", revision=3, before=before, after="")
