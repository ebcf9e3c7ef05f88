"""Any libretro core and content as a `Game`."""

from concurrent.futures import ThreadPoolExecutor

import trio

from actors.endings import BadInput
from actors.game import Figures, Game, Keys, Pace, Plugin, Scale
from arena.games.retro.briefing import briefing
from arena.games.retro.device import Timing, open_device
from arena.games.retro.emulator import switch_on
from arena.games.retro.host.messages import About
from arena.games.retro.host.process import Reading
from arena.games.retro.players import scripts
from arena.games.retro.profile import Profile
from arena.games.retro.settings import Settings, Setup, resolve
from scorer import milestones
from tools.desk import TurnRules
from tools.fields import nearest
from tools.keys.actions import KEY_TOOLS
from tools.keys.desk import KeyDesk
from tools.keys.vocabulary import VOCABULARIES
from tools.notes import NOTE_TOOLS

DEFAULT_SECONDS = 1200
# Cores that our tests replay frame for frame. A run on any other resumes from a state.
DETERMINISTIC_CORES = {"Gambatte", "mGBA", "Nestopia"}
# The keys to offer if a profile names none, and where a joypad lies on a person's keyboard.
USUAL_KEYS = {
    "joypad": ("up", "down", "left", "right", "a", "b", "start", "select"),
    "keyboard": ("up", "down", "left", "right", "enter", "space", "esc"),
}
JOYPAD_BINDINGS = {"enter": "start", "shift": "select", "space": "a"}


def game(settings: Settings) -> Game[Reading]:
    setup = resolve(settings)
    profile, chart = setup.profile, setup.profile.memory
    about, size = _try_out(setup)
    _check_options(setup, about)
    timing, keys = _timing(profile, about), _keys(profile, about)
    title = profile.title or setup.content.stem
    # An action costs its own frames and no more. One at least, so that every run comes to an end.
    rules = TurnRules(
        ticks_per_second=timing.fps, minimum_seconds=1 / timing.fps, default_wait_seconds=1
    )
    told = briefing(
        profile,
        title=title,
        language=settings.language,
        device=about.input,
        free=timing.free,
        actions=rules.actions,
    )
    guide, made_of = next(iter(told.handbooks.values())).text, _provenance(setup, about)

    async def scale(first: Reading | None) -> Scale[Reading]:
        return Scale(score=None, unscored="an emulated game is measured by its milestones.")

    return Game(
        title=title,
        open=lambda folder, moment: open_device(setup, timing, moment),
        pace=Pace(
            ticks_per_real_second=timing.fps, stepped=not timing.free, replays=timing.replays
        ),
        budget_ticks=rules.ticks(profile.seconds or DEFAULT_SECONDS),
        rules=rules,
        briefing=told,
        tools=(*KEY_TOOLS, *NOTE_TOOLS),
        desk=lambda controls, turn, notes: KeyDesk(
            controls, turn, notes, VOCABULARIES[about.input], guide
        ),
        screenshot_width=size[0] * profile.scale if profile.scale else None,
        screenshot_type="image/png",
        screen_size=size,
        figures=lambda reading: milestones.figures(chart, reading.progress),
        headline={
            **({milestones.COUNT: "Milestones"} if chart.milestones else {}),
            **{name: chart.values[name].label for name in profile.headline},
        },
        report=lambda reading: milestones.report(chart, reading.progress) | {"emulator": made_of},
        scale=scale,
        scripts=scripts(tuple(keys.pad)),
        keys=keys,
    )


def _try_out(setup: Setup) -> tuple[About, tuple[int, int]]:
    """Switch on and off again. Only the core can say whether it takes the content and the state,
    and at what rate and size it runs; and a refusal is better had before a run is begun."""

    async def trial() -> tuple[About, tuple[int, int]]:
        emulator = await switch_on(setup, setup.start)
        await emulator.close()
        return emulator.about, (emulator.process.reading.width, emulator.process.reading.height)

    with ThreadPoolExecutor(1) as thread:  # the caller may be inside an event loop already
        return thread.submit(trio.run, trial).result()


def _check_options(setup: Setup, about: About) -> None:
    """A core takes a name or a value that it does not know for its default, without a word."""
    for name, value in setup.options.items():
        if name not in about.choices:
            raise BadInput(f'{about.name} has no option "{name}". {nearest(name, about.choices)}')
        if value not in (choices := about.choices[name]):
            raise BadInput(
                f'The option {name} cannot be "{value}". Choose from: {", ".join(choices)}.'
            )


def _timing(profile: Profile, about: About) -> Timing:
    free = profile.clock == "free"
    repeats = about.name in DETERMINISTIC_CORES if profile.replays is None else profile.replays
    return Timing(fps=profile.fps or round(about.fps, 3), free=free, replays=repeats and not free)


def _keys(profile: Profile, about: About) -> Keys:
    names = tuple(sorted(VOCABULARIES[about.input].codes))
    for key in profile.keys:
        if key not in names:
            raise BadInput(f'The profile\'s "{key}" is no {about.input} key. {nearest(key, names)}')
    pad = profile.keys or {key: key for key in USUAL_KEYS[about.input]}
    return Keys(names, pad, JOYPAD_BINDINGS if about.input == "joypad" else {})


def _provenance(setup: Setup, about: About) -> Figures:
    """What two runs must share to be compared. A core's file differs from system to system."""
    return {
        "core": about.build,
        "options": setup.options,
        "content_sha256": setup.content_sha256,
        "start": f"state {setup.start_sha256}" if setup.start_sha256 else "power-on",
    }


PLUGIN = Plugin(Settings, game, package="arena.games.retro")
