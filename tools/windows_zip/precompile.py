"""Run by the folder's own Python: compiles the solver, and puts its code into the folder."""

import shutil

from sweepbot.solver.compiled import CACHE
from sweepbot.solver.warming import warm_up

if __name__ == "__main__":
    warm_up(print)
    if CACHE.write_error:
        raise CACHE.write_error
    # The default way to copy needs a call that Wine 8 lacks.
    shutil.copytree(CACHE.path, CACHE.precompiled, copy_function=shutil.copyfile)
