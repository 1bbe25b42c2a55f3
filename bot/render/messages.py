"""The sentences for the events of live play, in the terminal and the window alike."""

from ..events import (
    AskConsent,
    AskProfileName,
    AskSymbol,
    AskToPoint,
    AskWhichBoard,
    Command,
    Event,
    FoundGrid,
    GameEnded,
    Notice,
    NoticeKind,
    ProfileSaved,
    Saved,
    Started,
    StopCause,
    Stopped,
    WaitCause,
    Waiting,
)

COMMANDS = {
    Command.STEP: "play the move",
    Command.PROVED: "play all the moves that are proved now",
    Command.ONWARD: "play on up to the next guess",
    Command.VIEW: "change the view: the move, all proved cells, risks, off",
    Command.ASK: "ask about the cell under the pointer",
    Command.STOP: "stop",
}
HINT_COMMAND = "a hint; each press tells more"

_POINTER_ADVICE = "If the game runs as administrator, start it as yourself."
_WAITS: dict[WaitCause, str] = {
    "no_board": "{} Waiting up to 15 s for a Minesweeper board.",
    "mouse": "Paused: you moved the mouse. Leave it for 2 s to go on.",
    "pointer": f"The pointer does not go where it is sent. Waiting for it. {_POINTER_ADVICE}",
    "other_window": "Holding still: another window is in the way. Click your game to go on.",
    "dialog": "Holding still: the game has opened a dialog. Close it to go on.",
    "hidden": "Waiting for the board: the game may be paused, or have drawn something over it.",
    "refused": "Waiting for a board that can be read. {}",
    "no_answer": "The game does not answer. Waiting for it.",
    "control": "Waiting for the button that starts a new game.",
    "next_game": "Start the next game, and sweepbot will go on.",
    "next_game_once": (
        "Start the next game, with a key or a button. sweepbot will start the later ones itself."
    ),
}
_NOTICES: dict[NoticeKind, str] = {
    "keeps_scores": "{} saves every win, so sweepbot's times will be among its high scores.",
    "unused_profile": "{}",
    "plays_without_flags": "A right click does not work as usual, so play goes on without flags.",
    "next_game_learned": "From now on sweepbot starts the games as you did.",
    "next_game_not_learned": "sweepbot cannot repeat that, and will ask again. A key would work.",
    "safe_cell_exploded": (
        "A cell that was proved safe exploded, so the board or the mine total was misread."
    ),
    "no_overlay": "This screen does not support an overlay, so the advice is shown only here.",
    "overlay_off": "The overlay is off.",
    "no_cell": "Point at a cell of a game in play, and then ask again.",
    "recording_failed": "This game is no longer recorded: {}.",
    "history_failed": "This game was not kept. {}",
    "only_watching": "sweepbot only watches: it gives no advice, and clicks nothing.",
    "calibration_begins": (
        "Calibrating wins a game and loses a few on purpose, which the client may count."
    ),
    "private_screen": "There is no screen here, so the demo plays on a private one.",
    "nested_screen": "This desktop cannot be captured, so the demo plays in a nested X server.",
    "practice_assisted": "Play by hand or by the keys below. F2 in the game deals the next board.",
    "animation": "An animation of the game was made.",
    "no_move": "There is no move to play.",
    "game_not_focused": "Nothing was played: click your game, and then try again.",
    "grid_unverified": (
        "Nothing was played: this grid may not be Minesweeper. Make the first click yourself."
    ),
    "board_hidden": "Nothing was played: the board is hidden, or a button is held.",
    "board_changed": "Nothing was played: the board has changed since that advice.",
    "nothing_proved": "Nothing was played: no move is proved. Play a guess as a single move.",
    "interrupted": "That was not played: the mouse or a window got in the way.",
    "click_not_shown": "The game has not shown that click.",
}
_STOPS: dict[StopCause, str] = {
    "asked": "Stopped by {}.",
    "corner": "Stopped: the pointer is in a corner of the screen.",
    "forced_guess": "No cell is proved safe.",
    "users_guess": "Your strategy's move is not proved safe.",
    "unreadable": "{}",
    "bad_strategy": "{}",
    "no_answer": "The game does not answer to clicks.",
    "pointer_stuck": f"The pointer does not go where it is sent. {_POINTER_ADVICE}",
    "window_closed": "The game's window was closed.",
    "not_minesweeper": "The first click did not open a cell, so this may not be Minesweeper.",
}


def sentence(event: Event) -> str | None:
    """None for an event that needs no words, or is shown as a board."""
    match event:
        case Started(keys):
            return f"To stop: {', '.join((*keys, 'or the pointer in a screen corner'))}."
        case Waiting(cause, refusal):
            return _WAITS[cause].format(refusal).strip()
        case Notice(kind, detail, saved):
            return _and_where(_NOTICES[kind].format(detail), saved)
        case Stopped("asked", ""):
            return "Stopped."
        case Stopped(stop, guess=(cell, risk)):
            move = "The best guess" if stop == "forced_guess" else "It"
            return f"{_STOPS[stop]} {move} is {cell}, with a {100 * risk:.3g}% risk."
        case Stopped(stop, detail, saved):
            return _and_where(_STOPS[stop].format(detail), saved)
        case GameEnded(stop_reason="unclear_result"):
            return "The game is over, but the board was hidden before it showed the result."
        case ProfileSaved(name, _, sheet):
            return f"Saved the profile {name}. See what it learned in {sheet}"
    return _question(event)


def _question(event: Event) -> str | None:
    match event:
        case AskConsent(grid, is_outlined):
            found = f"Found {grid_words(grid)}, but cannot tell that it is Minesweeper."
            return f"{found} {'It is outlined in pink. ' if is_outlined else ''}Click on it?"
        case AskWhichBoard():
            return "There are several boards. Which one is it?"
        case AskToPoint(corner):
            return f"Point at the board's {corner} corner, and press Enter."
        case AskSymbol(_, (x, y), saved):
            return f"{where_saved(saved)}\nWhat is the crossed cell in column {x + 1}, row {y + 1}?"
        case AskProfileName():
            return "sweepbot can keep what it has learned of this game as a profile."
    return None


def result_words(ended: GameEnded) -> str:
    if ended.lost_on_wrong_flag:
        return "lost by a wrong flag"
    return "lost on a guess" if ended.lost_on_guess else ended.result


def grid_words(grid: FoundGrid) -> str:
    title = f" in {grid.title!r}" if grid.title else ""
    return f"the {grid.size} grid at {grid.box.left},{grid.box.top}{title}"


def where_saved(saved: Saved) -> str:
    if saved.error:
        return f"The picture could not be saved: {saved.error}."
    if not saved.path:
        return "No picture was saved, since it might show something other than your game."
    return f"See {saved.path}"


def _and_where(text: str, saved: Saved | None) -> str:
    return f"{text} {where_saved(saved)}" if saved else text
