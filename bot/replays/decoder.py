"""The child process that runs ms_toollib, which aborts its interpreter on a bad file.

It answers each pickled (suffix, data) with a pickled dict, and ends with its standard input.
"""

import faulthandler
import os
import pickle
import sys
from typing import Any

LONGEST_SECONDS = 20  # for one file


def _decoded(video: Any) -> dict[str, Any]:
    video.parse()
    side, events = video.pix_size, []
    for timed in video.events:
        if (event := timed.event).is_mouse() and (mouse := event.unwrap_mouse()).mouse != "mv":
            events.append((timed.time, mouse.mouse, (mouse.x // side, mouse.y // side)))
    names = "board software player_identifier race_identifier start_time mode is_completed"
    return {name: getattr(video, name) for name in names.split()} | {"events": events}


def _serve() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever the library prints must not get among the answers
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # an abort leaves no file behind
    import ms_toollib

    # As it aborts it writes a crash.log in the current folder, over any file of that name.
    os.chdir(ms_toollib.__path__[0])
    answer: object = "ready"
    while True:
        pickle.dump(answer, answers)
        answers.flush()
        suffix, data = pickle.load(sys.stdin.buffer)
        faulthandler.dump_traceback_later(LONGEST_SECONDS, exit=True)
        answer = _decoded(getattr(ms_toollib, f"{suffix[1:].title()}Video")(raw_data=data))
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    _serve()
