"""What two other people's libraries make of an EVF file. Neither shares code with ours."""

import ms_toollib
from sweeping_view.evf import EVFReplay


def by_ms_toollib(data):
    """The size, the mines, and the result of its own playback."""
    video = ms_toollib.EvfVideo(raw_data=data)
    video.parse()
    video.analyse()
    game = ms_toollib.MinesweeperBoard(video.board)
    for event in video.events:
        if event.event.is_mouse():
            mouse = event.event.unwrap_mouse()
            game.step(mouse.mouse, (mouse.y // video.pix_size, mouse.x // video.pix_size))
    result = {3: "won", 4: "lost"}.get(game.game_board_state, "stopped")
    assert video.is_completed == (result == "won")
    assert video.bbbv == ms_toollib.cal_bbbv(video.board)
    mines = {(x, y) for y, row in enumerate(video.board) for x, n in enumerate(row) if n < 0}
    return (video.column, video.row), mines, result


def by_sweeping_view(data):
    """It plays nothing, and misreads the bit for a win, so its events are played here."""
    replay = EVFReplay.from_bytes(data)
    mines, opened, flags = {(x, y) for y, x in replay.mines}, set(), set()
    cells = {(x, y) for x in range(replay.cols) for y in range(replay.rows)}

    def around(x, y):
        return cells & {(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)}

    for event in replay.events:
        cell, waiting = (event["xpos"] // replay.cell_size, event["ypos"] // replay.cell_size), []
        if event["subtype"] == "rmb_down" and cell not in opened:
            flags ^= {cell}
        elif event["subtype"] == "lmb_up":
            waiting = [cell]
        elif event["subtype"] == "mmb_up" and cell in opened:
            is_ready = len(around(*cell) & flags) == len(around(*cell) & mines)
            waiting = list(around(*cell)) if is_ready else []
        for cell in waiting:
            if cell not in opened and cell not in flags:
                opened.add(cell)
                waiting += () if around(*cell) & mines else around(*cell)
    result = "lost" if opened & mines else "won" if opened | mines == cells else "stopped"
    return (replay.cols, replay.rows), mines, result
