"""The folder's Python runs this as it starts."""

import os

# The solver was compiled for any x86-64 processor. numba would look for code for this very one.
os.environ["NUMBA_CPU_NAME"] = "generic"
