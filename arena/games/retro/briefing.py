"""What a player is told: the profile's handbook, after a few words on how the tools work."""

from actors.endings import BadInput
from actors.game import Briefing, Handbook
from arena.games.retro.profile import Profile
from tools.fields import nearest
from tools.keys.vocabulary import JOYPAD

_TOOLS = {
    "en": (
        "You play a video game through tools. `press`, `press_sequence` and `move` tap keys, wait "
        "for the picture to settle, and return it. `wait` lets the game run, and `look` shows the "
        "screen. One reply can hold {actions} actions, which run in order. Keep what you learn in "
        "your notebook, since old screens drop out of the conversation. Call a tool in every "
        "reply, until the game time is used up."
    ),
    "zh": (
        "你要透過工具玩一款電玩遊戲。`press`、`press_sequence` 和 `move` 會按鍵，"
        "等畫面穩定之後傳回畫面。`wait` 讓遊戲繼續進行，`look` 顯示目前的畫面。"
        "一次回覆最多可以有 {actions} 個動作，依序執行。舊畫面會從對話中移除，"
        "所以請把心得寫進筆記本。每次回覆都要呼叫工具，直到遊戲時間用完為止。"
    ),
}
_CLOCK = {
    ("en", True): "The game never pauses: it runs on while you think, and that time counts.",
    ("en", False): "The game stands still while you think. Only actions use game time.",
    ("zh", True): "遊戲不會暫停：你思考的時候它照樣進行，這段時間也會計入。",
    ("zh", False): "你思考的時候遊戲靜止不動，只有動作會用掉遊戲時間。",
}
_KEYS = {
    "joypad": f"It has a joypad, whose buttons are: {', '.join(JOYPAD.codes)}.",
    "keyboard": (
        "It has a keyboard: letters, digits, up, down, left, right, enter, esc, space, tab, "
        "backspace, f1 to f12, kp0 to kp9, shift, ctrl, alt and so on. `alt+x` holds two keys."
    ),
}


def briefing(
    profile: Profile, *, title: str, language: str | None, device: str, free: bool, actions: int
) -> Briefing:
    handbooks = {code.casefold(): files.read() for code, files in profile.briefing.items()}
    handbooks = handbooks or {"en": _plain_handbook(profile, title, device)}
    chosen = (language or next(iter(handbooks))).strip().casefold()
    if chosen not in handbooks:
        raise BadInput(
            f'game.language: {title} has no briefing in "{language}". {nearest(chosen, handbooks)}'
        )
    ours = chosen if chosen in _TOOLS else "en"
    opening = f"{_TOOLS[ours].format(actions=actions)}\n\n{_CLOCK[ours, free]}"
    return Briefing(
        system_prompt=f"{opening}\n\n{handbooks[chosen].text}",
        guide=lambda: (),  # the handbook is in the prompt already
        handbooks={chosen: handbooks[chosen], **handbooks},
    )


def _plain_handbook(profile: Profile, title: str, device: str) -> Handbook:
    meanings = "".join(f"\n- `{key}`: {meaning}" for key, meaning in profile.keys.items())
    return Handbook(
        f"# {title}\n\nWork out from the screen what the game wants of you, and get as far as you "
        f"can. {_KEYS[device]}\n{meanings}".strip()
    )
