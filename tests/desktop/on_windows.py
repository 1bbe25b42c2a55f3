"""The back end for Windows on an open winemine. benchmarks/wine.py runs it."""

from sweepbot.desktop.systems import open_desktop


def until(condition, what):
    deadline = desktop.now() + 10
    while not (result := condition()):
        assert desktop.now() < deadline, f"gave up waiting for {what}: {desktop.windows()}"
        assert desktop.stop_request() is None
        desktop.sleep(0.02)
    return result


def shown(is_wanted, what):
    return until(lambda: next(filter(is_wanted, desktop.windows()), None), what)


with open_desktop() as desktop:
    game = shown(lambda window: window.kind == "winemine.exe", "the game")
    assert game.pid and not game.owner
    desktop.focus(game.id)
    until(lambda: desktop.focused() == game.id, "the focus")

    desktop.move(point := desktop.content_box(game.id).centre)
    with desktop.overhearing() as heard:
        desktop.click(point, "secondary")
        desktop.click(point, "middle")
        desktop.click(point, "primary", hold=0.05)
        for key in ("ctrl+n", "f11", "2", "f2"):
            desktop.press(key)
        until(lambda: len(heard) == 7, heard)
    names = [one.key or one.button for one in heard]
    assert names == ["secondary", "middle", "primary", "ctrl+n", "f11", "2", "f2"], names
    assert {one.point for one in heard} == {point}, heard

    desktop.press("alt+g")
    menu = shown(lambda window: window.is_menu, "the menu")
    assert menu.owner == game.id
    desktop.press("esc")
    until(lambda: not desktop.window_box(menu.id), "the menu to close")
    desktop.press("esc")  # which leaves the menu bar

    desktop.press("alt+g")
    shown(lambda window: window.is_menu, "the menu")
    desktop.press("c")  # Custom
    dialog = shown(lambda window: window.owner == game.id and not window.is_menu, "the dialog")
    until(lambda: desktop.focused() == dialog.id, "the dialog's focus")
    desktop.press("esc")
    until(lambda: not desktop.window_box(dialog.id), "the dialog to close")

    print("ready for Shift+Esc", flush=True)
    while not desktop.stop_request():
        desktop.sleep(0.02)
    assert desktop.stop_request() == "Esc"
