"""Reads traceur.h into plain records, which the generator of each binding writes out in its own language."""
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pycparser import c_ast, c_parser  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[2]
PREFIX = "traceur_"
# Bytes. A pointer and a size_t depend on the platform.
SCALARS = {"char": 1, "uint8_t": 1, "uint16_t": 2, "int32_t": 4, "uint32_t": 4, "uint64_t": 8, "float": 4, "double": 8}


@dataclass
class Value:
    """A field, a parameter or a result. `type` has no prefix, and `pointers` counts an array parameter as one."""

    name: str
    type: str
    pointers: int = 0
    is_const: bool = False
    is_array: bool = False
    is_inout: bool = False
    length: int = 1


@dataclass
class Function:
    name: str
    result: Value
    parameters: list[Value]


@dataclass
class Header:
    """Everything is in the header's order, under its name without the prefix."""

    constants: dict[str, int] = field(default_factory=dict)
    enums: dict[str, dict[str, int]] = field(default_factory=dict)
    structs: dict[str, list[Value]] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)

    def measure(self, value: Value, pointer_size: int) -> tuple[int, int]:
        """The size and the alignment of a field, in bytes."""
        if value.pointers or value.type in self.callbacks or value.type == "size_t":
            return pointer_size, pointer_size
        if value.type in self.structs:
            _, size, alignment = self.layout(value.type, pointer_size)
        else:
            size = alignment = SCALARS.get(value.type, 4)
        return size * value.length, alignment

    def layout(self, struct: str, pointer_size: int) -> tuple[list[int], int, int]:
        """The offset of each field, and the struct's size and alignment."""
        offsets, end, widest = [], 0, 1
        for member in self.structs[struct]:
            size, alignment = self.measure(member, pointer_size)
            offsets.append(end + -end % alignment)
            end, widest = offsets[-1] + size, max(widest, alignment)
        return offsets, end + -end % widest, widest


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name: str) -> str:
    return name[0] + pascal(name)[1:]


def _value(name: str, node: Any) -> Value:
    value = Value(name, "")
    while not isinstance(node, c_ast.TypeDecl):
        if isinstance(node, c_ast.ArrayDecl) and node.dim is not None:
            value.length = int(node.dim.value)
        else:
            value.pointers += 1
            value.is_array = value.is_array or isinstance(node, c_ast.ArrayDecl)
        node = node.type
    value.type = node.type.names[0].removeprefix(PREFIX)
    value.is_const, value.is_inout = "const" in node.quals, "volatile" in node.quals
    return value


def _function(name: str, node: Any) -> Function:
    parameters = [_value(each.name, each.type) for each in node.args.params if each.name]
    return Function(name, _value("", node.type), parameters)


def _members(node: Any) -> dict[str, int]:
    """Without the words that all of them begin with."""
    words = [each.name.lower().split("_") for each in node.values.enumerators]
    shared = next(i for i, column in enumerate(zip(*words)) if len(set(column)) > 1)
    numbers = [int(each.value.value) if each.value else i for i, each in enumerate(node.values.enumerators)]
    return {"_".join(name[shared:]): number for name, number in zip(words, numbers)}


def read_header() -> Header:
    text = re.sub(r"//.*", "", (ROOT / "include/traceur/traceur.h").read_text(encoding="utf-8"))
    header = Header({name.lower(): int(n) for name, n in re.findall(r"#define TRACEUR_(\w+) (\d+)", text)})
    text = re.sub(r"#ifdef __cplusplus.*?#endif|^#[^\n]*|TRACEUR_API", "", text, flags=re.DOTALL | re.MULTILINE)
    known = "".join(f"typedef int {name};" for name in [*SCALARS, "size_t"] if name.endswith("_t"))
    last_alias = ""
    # A qualifier stands in for the mark, since the parser keeps those.
    for node in c_parser.CParser().parse(known + text.replace("TRACEUR_INOUT", "volatile")).ext:
        name = (node.name or "").removeprefix(PREFIX)
        if isinstance(node.type, c_ast.Enum):
            header.enums[last_alias] = _members(node.type)
        elif isinstance(node.type, c_ast.FuncDecl):
            header.functions[name] = _function(name, node.type)
        elif isinstance(node.type, c_ast.PtrDecl):
            header.callbacks[name] = _function(name, node.type.type)
        elif isinstance(node.type.type, c_ast.Struct):
            header.structs[name] = [_value(each.name, each.type) for each in node.type.type.decls]
        else:
            last_alias = name
    return header
