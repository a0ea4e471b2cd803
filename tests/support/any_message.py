"""Makes a random message that is within its declared bounds."""

import re
import typing

import msgspec
from msgspec import inspect

from torchfall.protocol.messages import Decoder, encode

WORDS = "", "Eve", "/help", "/end", "/lua 1", "#ffffff", "0" * 64, ".png", "\x1b[2J", "é" * 8


def _number(kind, chance):
    low = -9 if kind.ge is None else kind.ge
    high = (kind.lt or 10) - 1 if kind.le is None else kind.le
    return chance.choice([low, high, *(min(max(n, low), high) for n in (0, 1, 1, 2, 3))])


def _value(kind, chance):
    match kind:
        case inspect.Metadata():
            return _value(kind.type, chance)
        case inspect.StructType():
            return kind.cls(**{field.name: _value(field.type, chance) for field in kind.fields})
        case inspect.UnionType():
            return _value(chance.choice(kind.types), chance)
        case inspect.IntType() | inspect.FloatType():
            return _number(kind, chance)
        case inspect.BoolType():
            return chance.random() < 0.5
        case inspect.LiteralType():
            return chance.choice(kind.values)
        case inspect.StrType():
            fitting = [word for word in WORDS if len(word) <= (kind.max_length or 64)]
            return chance.choice([word for word in fitting if re.search(kind.pattern or "", word)])
        case inspect.BytesType():
            return chance.randbytes(chance.choice((0, 3, 32, 33, 64)))
        case inspect.TupleType():
            return tuple(_value(each, chance) for each in kind.item_types)
        case inspect.ListType() | inspect.VarTupleType():
            count = kind.min_length or chance.randrange(3)
            return [_value(kind.item_type, chance) for _ in range(count)]
        case inspect.DictType():
            count = kind.min_length or 0
            return {_value(kind.key_type, chance): _value(kind.value_type, chance)} if count else {}
    return None


def any_message(union, chance):
    """The bytes of one of a union's messages."""
    data = encode(_value(msgspec.inspect.type_info(chance.choice(typing.get_args(union))), chance))
    Decoder(union)(data)
    return data
