"""One layer of a network.

It is no matrix product, whose library would start threads and round differently by batch and by
processor. numba would keep a plain loop's sums in memory; as one vector they stay in registers.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ...compiled import Bytes, SingleRows, Singles, at, kernel_step

WIDTH = 128


@kernel_step
def layer(
    signal: Singles, weights: SingleRows, out: Singles, inputs: Bytes, strengths: Singles
) -> None:
    """Most of a signal is 0, and is skipped. The last two are scratch space."""
    count = 0
    for i in range(len(weights) - 1):
        inputs[at(count)], strengths[at(count)] = i, signal[i]
        count += signal[i] > 0
    sparse_layer(inputs[:count], strengths, weights, out)


@intrinsic  # type: ignore[untyped-decorator]
def sparse_layer(_: Any, inputs: Any, strengths: Any, weights: Any, out: Any) -> Any:
    """out = max(0, weights[-1] + strengths @ weights[inputs])"""
    return types.void(inputs, strengths, weights, out), _emit_layer


def _emit_layer(context: Any, code: Any, signature: Any, values: Any) -> None:
    inputs, strengths, weights, out = (
        context.make_array(kind)(context, code, value)
        for kind, value in zip(signature.args, values, strict=True)
    )
    vector, lanes = ir.VectorType(ir.FloatType(), WIDTH), ir.VectorType(ir.IntType(32), WIDTH)
    index, zeros = cgutils.intp_t, vector(None)

    def row_of(array: Any, row: Any) -> Any:
        first = code.gep(array.data, [code.mul(row, index(WIDTH))])
        return code.bitcast(first, vector.as_pointer())

    last = code.sub(code.extract_value(weights.shape, 0), index(1))
    total = cgutils.alloca_once_value(code, code.load(row_of(weights, last), align=4))
    with cgutils.for_range(code, inputs.nitems) as loop:
        row = code.zext(code.load(code.gep(inputs.data, [loop.index])), index)
        strength = code.load(code.gep(strengths.data, [loop.index]))
        in_one_lane = code.insert_element(zeros, strength, ir.IntType(32)(0))
        in_all = code.shuffle_vector(in_one_lane, in_one_lane, lanes(None))
        term = code.fmul(in_all, code.load(row_of(weights, row), align=4))
        code.store(code.fadd(code.load(total), term), total)
    sums = code.load(total)
    rectified = code.select(code.fcmp_ordered(">", sums, zeros), sums, zeros)
    code.store(rectified, row_of(out, index(0)), align=4)
