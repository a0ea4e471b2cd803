"""Makes a random message that is within its declared bounds."""

import re
import typing

import msgspec
from msgspec import inspect

from torchfall.api import ui
from torchfall.protocol.messages import Decoder, encode
from torchfall.protocol.messages.interface import KINDS, Node

WORDS = "", "Eve", "/help", "/end", "/lua 1", "#ffffff", "0" * 64, ".png", "\x1b[2J", "é" * 8
_CHOSEN = "kind", "depth", "place", "name", "sprite", "sound", "entity", "modal"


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
            return chance.randbytes(kind.min_length or chance.choice((0, 3, 32, 33, 64)))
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


def any_nodes(chance, entity=0):
    """A random tree, as a window's nodes, that a client must take."""
    fields, nodes = msgspec.inspect.type_info(Node).fields, []
    for place in range(chance.randrange(1, 30)):
        some = chance.sample([each for each in fields if each.name not in _CHOSEN], 8)
        node = Node(**{each.name: _value(each.type, chance) for each in some})
        deepest = min(nodes[-1].depth + 1, ui.DEEPEST) if nodes else 0
        chosen = {
            "kind": chance.choice(KINDS[1:]) if place else "window",
            "depth": max(chance.randint(0, deepest), chance.randint(0, deepest), min(place, 1)),
            "place": chance.choice((*ui.PLACES, "usual", "entity", "room", "elsewhere")),
            "name": chance.choice(("", *ui.PARTS)),
            "sprite": chance.choice((-1, 0, 5)),
            "modal": chance.random() < 0.3,
        }
        nodes.append(msgspec.structs.replace(node, entity=entity, **chosen))
    return nodes
