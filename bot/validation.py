"""Checks stored data against a type, with msgspec, and says in plain words what is wrong.

A type may word its own demand: `Annotated[str, Meta(pattern=..., description="a key")]`.
"""

import re
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

T = TypeVar("T")


class Invalid(ValueError):
    """Its text is a clause, such as "pace.settle must be a number from 0 up to 10"."""


def convert(data: object, model: type[T]) -> T:
    """`data`, such as a TOML table, as a `model`."""
    try:
        return msgspec.convert(data, model)
    except msgspec.ValidationError as error:
        raise Invalid(_complaint(error, model)) from None


def decode_json(text: bytes | str, model: type[T], strict: bool = True) -> T:
    """One JSON value as a `model`. `NaN` and `Infinity` are not JSON. Unless `strict`, 8.0 is 8."""
    try:
        return msgspec.json.decode(text, type=model, strict=strict)
    except msgspec.ValidationError as error:
        raise Invalid(_complaint(error, model)) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Invalid("it is not valid JSON") from None


def _complaint(error: msgspec.ValidationError, model: object) -> str:
    fault, _, place = str(error).partition(" - at `$")
    steps = re.findall(r"\.(\w+)|\[", place.replace("[...]", "[]"))  # "" steps into a collection
    names = list(filter(None, steps))
    if key := re.fullmatch(r"Object (missing required|contains unknown) field `(.*)`", fault, re.S):
        verdict = "is missing" if key[1] == "missing required" else "is not a known key"
        return f"{'.'.join([*names, key[2]])} {verdict}"
    subject = ".".join(names) or "it"
    if not fault.startswith(("Expected `", "Invalid enum value", "Invalid value")):
        return f"{subject}: {fault}" if names else fault  # as from a `__post_init__`
    wanted = [_wanted(kind) for kind in _kinds_at(inspect.type_info(model), steps)]
    if not (wanted and all(wanted)):
        return f"{subject} has a wrong value"
    each = "each entry of " if steps and not steps[-1] else ""
    return f"{each}{subject} must be {' or '.join(dict.fromkeys(wanted))}"


def _kinds_at(kind: Any, steps: list[str]) -> list[Any]:
    """The types that a value may have at the end of a path."""
    if isinstance(kind, inspect.UnionType):
        return [found for option in kind.types for found in _kinds_at(option, steps)]
    if not steps:
        return [] if isinstance(kind, inspect.NoneType) else [kind]
    if isinstance(kind, inspect.Metadata):
        return _kinds_at(kind.type, steps)
    if steps[0]:
        inner = [f.type for f in getattr(kind, "fields", ()) if f.encode_name == steps[0]]
    elif isinstance(kind, inspect.TupleType):
        inner = list(kind.item_types)
    elif isinstance(kind, inspect.DictType):
        inner = [kind.value_type]
    else:
        inner = [kind.item_type] if isinstance(kind, inspect.CollectionType) else []
    return [found for part in inner for found in _kinds_at(part, steps[1:])]


def _wanted(kind: Any) -> str:
    match kind:
        case inspect.Metadata():
            return (kind.extra_json_schema or {}).get("description") or _wanted(kind.type)
        case inspect.LiteralType():
            return " or ".join(msgspec.json.encode(value).decode() for value in kind.values)
        case inspect.EnumType():
            return " or ".join(f'"{member.value}"' for member in kind.cls)
        case inspect.IntType() | inspect.FloatType():
            number = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            limits = {"from": kind.ge, "above": kind.gt, "up to": kind.le, "below": kind.lt}
            words = [f"{word} {limit}" for word, limit in limits.items() if limit is not None]
            return " ".join([number, *words])
        case inspect.BoolType():
            return "true or false"
        case inspect.StrType():
            return "some text"
        case inspect.TupleType():
            return f"a list of {len(kind.item_types)}"
        case inspect.CollectionType():
            return "a list"
        case inspect.StructType() | inspect.DataclassType() | inspect.DictType():
            return "a table of keys and values"
    return ""
