"""Run by Windows Python: prints what the game's window reports as another comes and goes."""

import json
import os
import time

import pygame

from arena.games.crusader.system import TITLE, win32


def settled(window, wanted):
    for _ in range(300):
        pygame.event.pump()
        if bool(window.obstacle()) == wanted:
            break
        time.sleep(0.1)
    return window.obstacle()


pygame.display.init()
game = pygame.Window(TITLE, (1280, 720), (0, 0), borderless=True)
window = win32.Win32Window(win32.find(os.getpid()))
window.bring_to_front()
seen = [settled(window, False)]
other = pygame.Window("Private letter", (300, 200), (90, 90), always_on_top=True)
other.focus()
seen.append(settled(window, True))
window.bring_to_front()
seen.append(settled(window, True))
other.destroy()
seen.append(settled(window, False))
print(json.dumps(seen))
