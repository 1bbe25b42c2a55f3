"""The judge of `lookahead`: the safety of the next two cells, less the 50/50s to come."""

import math

import numpy as np

from ..compiled import FloatRows, Floats, kernel
from .features import CLOSED_TRAPS, FAR_TRAPS, SAFE, SAFEST, SECOND, TRAPS, UNDECIDED
from .scoring import Judge

NEXT_SHARE = 0.8  # the rest is the cell after it
TRAP_LOSS = 0.45  # a little under a half, as the mine total settles some
TIE_BREAK = 0.001  # for each safe cell
MOST_SAFE = 5


@kernel
def _worths(features: FloatRows) -> Floats:
    worths = np.empty(len(features))
    for i, row in enumerate(features):
        safe = row[SAFE] if row[UNDECIDED] else MOST_SAFE
        safest = row[SAFEST] if row[SAFEST] else 0.5  # only dead cells are left
        first = 1.0 if safe else safest
        then = 1.0 if safe > 1 else safest if safe else max(row[SECOND], safest / 2)
        traps = row[TRAPS] + row[FAR_TRAPS]
        flips = math.exp(-TRAP_LOSS * traps) * (1 - TRAP_LOSS) ** row[CLOSED_TRAPS]
        bonus = 1 + TIE_BREAK * min(safe, MOST_SAFE)
        worths[i] = (NEXT_SHARE * first + (1 - NEXT_SHARE) * then) * flips * bonus
    return worths


SURVIVAL = Judge(lambda ahead: _worths(ahead.features), sees_patches=False)
