"""One layer of a network.

It is no matrix product, whose library would start threads and round differently by batch and by
processor. numba would keep a plain loop's sums in memory; as one vector they stay in registers.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ..compiled import Ints, SingleRows, Singles, kernel_loop

WIDTH = 64


@kernel_loop
def layer(signal: Singles, weights: SingleRows, out: Singles, scratch: Ints) -> None:
    """`weights` has a row for each input, and a last row of biases. Skipping the inputs that are
    not positive is the rectifier."""
    count = 0
    for i in range(len(weights) - 1):
        scratch[np.uint64(count)] = i
        count += signal[i] > 0
    _add_rows(signal, weights, scratch[:count], out)


@intrinsic  # type: ignore[untyped-decorator]
def _add_rows(_: Any, signal: Any, weights: Any, rows: Any, out: Any) -> Any:
    """out = weights[-1] + the sum over these rows of signal[row] * weights[row]"""
    return types.void(signal, weights, rows, out), _emit_add_rows


def _emit_add_rows(context: Any, code: Any, signature: Any, values: Any) -> None:
    signal, weights, rows, out = (
        context.make_array(kind)(context, code, value)
        for kind, value in zip(signature.args, values, strict=True)
    )
    vector, lanes = ir.VectorType(ir.FloatType(), WIDTH), ir.VectorType(ir.IntType(32), WIDTH)

    def row_of(array: Any, row: Any) -> Any:
        first = code.gep(array.data, [code.mul(row, row.type(WIDTH))])
        return code.bitcast(first, vector.as_pointer())

    height = code.extract_value(weights.shape, 0)
    biases = code.load(row_of(weights, code.sub(height, height.type(1))), align=4)
    total = cgutils.alloca_once_value(code, biases)
    with cgutils.for_range(code, rows.nitems) as loop:
        row = code.load(code.gep(rows.data, [loop.index]))
        strength = code.load(code.gep(signal.data, [row]))
        in_one_lane = code.insert_element(vector(None), strength, ir.IntType(32)(0))
        in_all = code.shuffle_vector(in_one_lane, in_one_lane, lanes(None))
        term = code.fmul(in_all, code.load(row_of(weights, row), align=4))
        code.store(code.fadd(code.load(total), term), total)
    code.store(code.load(total), row_of(out, height.type(0)), align=4)
