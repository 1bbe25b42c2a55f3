"""`export`: a game, in the format that a file's suffix names."""

from ..errors import BadFile
from ..game.record import GameRecord
from ..render.animation import save_game_animation
from ..render.saving import Destination
from ..replays.evf import evf_bytes, mbf_bytes

FORMATS = (".gif", ".evf", ".mbf")


def export_game(record: GameRecord, destination: Destination) -> None:
    destination.check()
    if not record.opening_moves():
        raise BadFile("No cell was opened in this game, so there is nothing to export.")
    match destination.file.suffix.lower():
        case ".gif":
            save_game_animation(record, destination)
        case ".evf":
            destination.write(evf_bytes(record))
        case _:
            destination.write(mbf_bytes(record))
