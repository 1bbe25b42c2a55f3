"""One layer of a network.

It is no matrix product, whose library would start threads and round differently by batch and by
processor. numba would keep a plain loop's sums in memory; as one vector they stay in registers.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

WIDTH = 128

_VECTOR, _INDEX = ir.VectorType(ir.FloatType(), WIDTH), cgutils.intp_t
_ZEROS = _VECTOR(None)


@intrinsic  # type: ignore[untyped-decorator]
def layer(_: Any, signal: Any, weights: Any, out: Any) -> Any:
    """out = max(0, weights[-1] + signal @ weights[:-1])

    Most of a signal is 0, and is skipped. It must be padded with 0 to a multiple of WIDTH.
    """
    return types.void(signal, weights, out), _emitter(_positive_terms)


@intrinsic  # type: ignore[untyped-decorator]
def sparse_layer(_: Any, inputs: Any, strengths: Any, weights: Any, out: Any) -> Any:
    """out = max(0, weights[-1] + strengths @ weights[inputs])"""
    return types.void(inputs, strengths, weights, out), _emitter(_listed_terms)


def _emitter(terms: Callable[..., None]) -> Callable[..., None]:
    """`terms` writes a loop, which adds a row of weights times a strength at each turn."""

    def emit(context: Any, code: Any, signature: Any, values: Any) -> None:
        *signal, weights, out = (
            context.make_array(kind)(context, code, value)
            for kind, value in zip(signature.args, values, strict=True)
        )

        def add(row: Any, strength: Any) -> None:
            lane = ir.IntType(32)
            in_one_lane = code.insert_element(_ZEROS, strength, lane(0))
            in_all = code.shuffle_vector(in_one_lane, _ZEROS, ir.VectorType(lane, WIDTH)(None))
            term = code.fmul(in_all, code.load(_row(code, weights, row), align=4))
            code.store(code.fadd(code.load(total), term), total)

        last = code.sub(code.extract_value(weights.shape, 0), _INDEX(1))
        total = cgutils.alloca_once_value(code, code.load(_row(code, weights, last), align=4))
        terms(code, add, *signal)
        sums = code.load(total)
        rectified = code.select(code.fcmp_ordered(">", sums, _ZEROS), sums, _ZEROS)
        code.store(rectified, _row(code, out, _INDEX(0)), align=4)

    return emit


def _listed_terms(code: Any, add: Callable[..., None], inputs: Any, strengths: Any) -> None:
    with cgutils.for_range(code, inputs.nitems) as loop:
        row = code.zext(_item(code, inputs, loop.index), _INDEX)
        add(row, _item(code, strengths, loop.index))


def _positive_terms(code: Any, add: Callable[..., None], signal: Any) -> None:
    """One comparison finds them all, as the bits of a long integer."""
    bits = ir.IntType(WIDTH)
    with cgutils.for_range(code, code.udiv(signal.nitems, _INDEX(WIDTH))) as part:
        strengths = code.load(_row(code, signal, part.index), align=4)
        positive = code.bitcast(code.fcmp_ordered(">", strengths, _ZEROS), bits)
        left = cgutils.alloca_once_value(code, positive)
        with cgutils.for_range(code, code.trunc(code.ctpop(positive), _INDEX)):
            mask = code.load(left)
            code.store(code.and_(mask, code.sub(mask, bits(1))), left)
            lowest = code.trunc(code.cttz(mask, cgutils.true_bit), _INDEX)
            row = code.add(code.mul(part.index, _INDEX(WIDTH)), lowest)
            add(row, _item(code, signal, row))


def _item(code: Any, array: Any, index: Any) -> Any:
    return code.load(code.gep(array.data, [index]))


def _row(code: Any, array: Any, row: Any) -> Any:
    first = code.gep(array.data, [code.mul(row, _INDEX(WIDTH))])
    return code.bitcast(first, _VECTOR.as_pointer())
