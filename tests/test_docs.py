"""What the docs print can be pasted: each command, config and link."""

import re
import shlex
import tomllib

import click
import pytest
from markdown_it import MarkdownIt

from arena.cli import program
from arena.config import config_from, read_config
from arena.games.retro.profile import Profile
from tests.support.commands import CONFIG
from tests.support.programs import ROOT
from tools.fields import parse

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def tokens(page, kind):
    blocks = MarkdownIt("gfm-like", {"linkify": False}).parse(page.read_text(encoding="utf-8"))
    return [
        token
        for block in blocks
        for token in (block, *(block.children or ()))
        if token.type == kind
    ]


def each(find, files=PAGES):
    """Parametrize a test over what `find` yields, with the file's name in each test's."""
    found = [(file, item) for file in files for item in find(file)]
    assert found
    return pytest.mark.parametrize(("page", "item"), found, ids=[file.name for file, _ in found])


def command_lines(file):
    """In a page's blocks, or in a config's opening comment."""
    if file.suffix == ".toml":
        lines = [line for line in file.read_text(encoding="utf-8").splitlines() if line[:1] == "#"]
    else:
        lines = [line for block in tokens(file, "fence") for line in block.content.splitlines()]
    start = r"(?:^|^[$#] |: |&& | -- |/| -m )arena ([a-z-].*?)(?: && .*)?$"
    return [found[1] for line in lines if (found := re.search(start, line))]


@each(command_lines, [*PAGES, *sorted(ROOT.glob("examples/**/*.toml"))])
def test_a_command_line_is_accepted(page, item):
    name, *words = shlex.split(item, comments=True)
    given = program.commands[name].make_context(name, words).params

    read_config(CONFIG, given.get("overrides", ()))
    config = given.get("config")
    assert config is None or config.as_posix().startswith("/path/to/") or (ROOT / config).is_file()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_command_in_a_sentence_exists_with_its_options(page):
    for span in tokens(page, "code_inline"):
        mention = re.fullmatch(r"arena ([a-z]+)( .*)?", span.content)
        if mention and not span.content.endswith(" 001"):  # the name of a saved game
            command = program.commands[mention[1]]
            options = {
                name for it in command.get_params(click.Context(command)) for name in it.opts
            }
            assert set(re.findall(r" (--[a-z-]+)", span.content)) <= options, span.content


@each(lambda page: [block.content for block in tokens(page, "fence") if block.info == "toml"])
def test_a_toml_block_is_a_config_or_a_profile(page, item):
    tables = tomllib.loads(item)
    if "memory" in tables:
        assert not list(parse(Profile, tables).memory.faults())
    elif "project" not in tables:  # a plug-in's pyproject.toml
        config_from(tables)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_project_leads_somewhere(page):
    for link in re.findall(r"\]\(([^):]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_reference_lists_every_command():
    listed = re.findall(r"(?m)^\| `([a-z]+)[^|]*` \|", (ROOT / "docs/config.md").read_text("utf-8"))
    assert set(program.commands) <= set(listed)
