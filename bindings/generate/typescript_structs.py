"""The TypeScript types of traceur.h's structs, and the code that moves them in and out of WebAssembly's memory."""
import re

from header import ROOT, Header, Value, camel, pascal

POINTER = 4
ACCESSORS = {"uint8_t": "Uint8", "uint16_t": "Uint16", "int32_t": "Int32", "uint32_t": "Uint32", "float": "Float32",
             "double": "Float64"}
# Any object with these fields will do, such as a Vector3 of three.js.
VECTORS = {"vec2", "vec3", "point", "quat"}
# Their lists may also be flat arrays of numbers.
FLAT = {"point": ("Float64", 3), "transform": ("Float32", 7)}
RENAMED = {"call_id": "NodeCall", "montage_options": "Playback"}
# WebAssembly has one thread, and one heap.
HIDDEN = re.compile(r"size|unused\d*|user|worker_count|run_job|allocate|deallocate")
# Lists whose length is not simply in the field that is named after them.
LENGTHS = {"body_def.indices": "setU32(p + {triangle_count}, groups(v.indices.length, 3, 'indices'));",
           "body_def.surfaces": "expectLength(v.surfaces, (v.indices?.length ?? 0) / 3, 'surfaces');",
           "shape_def.heights": "expectLength(v.heights, (v.columns ?? 0) * (v.rows ?? 0), 'heights');",
           "rig_def.names": "expectLength(v.names, v.joints?.length ?? 0, 'names');",
           "clip_def.frames": "setU32(p + {frame_count}, groups(lengthOf(v.frames, 7, 'frames'), "
                              "v.rig?.joints?.length ?? 0, 'frames'));"}
TEXT = (ROOT / "include/traceur/traceur.h").read_text(encoding="utf-8")


def comment(pattern: str, text: str = TEXT) -> str:
    """The header's own comment, which is the pattern's first group, as JSDoc."""
    found = re.search(pattern, text)
    return f"/** {' '.join(found[1].replace('///', '').split())} */\n" if found else ""


def type_name(name: str) -> str:
    return RENAMED.get(name, pascal(name.removesuffix("_id")))


class Structs:
    """Each method gives an expression or a type, and adds to `code` whatever that needs."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.code: dict[str, str] = {}
        self.callbacks: list[tuple[str, str]] = []

    def size(self, name: str) -> int:
        return self.header.measure(Value("", name), POINTER)[0]

    def offsets(self, name: str) -> dict[str, int]:
        return dict(zip((each.name for each in self.header.structs[name]), self.header.layout(name, POINTER)[0]))

    def is_part(self, name: str) -> bool:
        return name.endswith("_id") and len(self.header.structs[name]) > 1

    def is_record(self, name: str) -> bool:
        return name in self.header.structs and not name.endswith("_id") and name not in ("name", "text")

    def fields(self, name: str) -> list[Value]:
        return [each for each in self.header.structs[name]
                if not HIDDEN.fullmatch(each.name) and not each.name.endswith("_count")]

    def type(self, name: str, given: bool) -> str:
        """Of a value that is given to the library, or else of one that comes from it."""
        if name == "drawing":
            return "readonly Drawing[]"
        if name.endswith("_id"):
            return f"{type_name(name)} | null"
        if name in self.header.enums:
            return pascal(name)
        if self.is_record(name):
            self.define_reader(name) if name in VECTORS or not given else self.define_writer(name)
            if name in VECTORS:
                return f"Readonly<{pascal(name)}>" if given else pascal(name)
            return type_name(name.removesuffix("_def")) + "Options" if given else pascal(name)
        return {"bool": "boolean", "name": "string", "text": "string", "char": "string", "void": "DataView",
                "uint64_t": "number | bigint" if given else "number"}.get(name, "number")

    def list_type(self, name: str) -> str:
        if name in ACCESSORS:
            return "ArrayLike<number>"
        return f"readonly ({self.type(name, True)})[]" + (" | ArrayLike<number>" if name in FLAT else "")

    def encode(self, name: str, value: str, label: str) -> str:
        """A scalar, as WebAssembly takes it."""
        if name == "bool":
            return f"flag({value}, '{label}')"
        if name == "drawing":
            return f"bitsOf(enums.drawing, {value}, '{label}')"
        if name in self.header.enums:
            return f"indexOf(enums.{camel(name)}, {value}, '{label}')"
        limits = {"uint16_t": "0, 0xffff", "int32_t": "-0x80000000, 0x7fffffff", "uint32_t": "0, 0xffffffff"}
        return f"whole({value}, {limits[name]}, '{label}')" if name in limits else value

    def decode(self, name: str, value: str) -> str:
        if name in self.header.enums:
            return f"enums.{camel(name)}[{value}]"
        return {"bool": f"{value} !== 0", "uint32_t": f"{value} >>> 0"}.get(name, value)

    def blank(self, name: str) -> str:
        if self.is_record(name):
            self.define_reader(name)
            return f"new{pascal(name)}()"
        if name in self.header.enums:
            return f"enums.{camel(name)}[0]"
        # NaN makes the engine store the field as a double from the start.
        return "null" if name.endswith("_id") else {"bool": "false", "name": "''", "text": "''", "void": "noBytes",
                                                    "float": "NaN", "double": "NaN"}.get(name, "0")

    def read(self, name: str, at: str, into: str = "") -> str:
        if self.is_record(name):
            self.define_reader(name)
            return f"read{pascal(name)}({at}, {into or self.blank(name)})"
        if name.endswith("_id"):
            return f"{'readPart' if self.is_part(name) else 'readHandle'}({at}, {type_name(name)})"
        if name in ("name", "text"):
            return f"readText({at})"
        if name == "uint64_t":
            return f"(m.getUint32({at}, true) + m.getUint32({at} + 4, true) * 2 ** 32)"
        return self.decode(name, f"m.get{ACCESSORS.get(name, 'Uint32')}({at}, true)")

    def write(self, name: str, at: str, value: str, label: str) -> str:
        if self.is_record(name):
            self.define_writer(name)
            return f"write{pascal(name)}({at}, {value}, '{label}');"
        if name.endswith("_id"):
            return f"{'writePart' if self.is_part(name) else 'writeHandle'}({at}, {value}, {type_name(name)});"
        if name in ("name", "text"):
            return f"writeText({at}, {self.size(name)}, {value}, '{label}');"
        if name == "char":
            return f"setU32({at}, putText({value}, '{label}'));"
        if name == "uint64_t":
            return f"m.setBigUint64({at}, BigInt({value}), true);"
        return f"m.set{ACCESSORS.get(name, 'Uint32')}({at}, {self.encode(name, value, label)}, true);"

    def fill(self, name: str, at: str, value: str, label: str) -> str:
        """As write(), over the defaults."""
        if self.is_record(name) and name not in VECTORS:
            self.define_writer(name)
            return f"init{pascal(name)}({at}, {value}); {self.write(name, at, value, label)}"
        return self.write(name, at, value, label)

    def put(self, name: str, value: str, label: str) -> str:
        """The address of a copy that lasts until the call ends."""
        function = f"put{pascal(name)}"
        if function not in self.code:
            self.code[function] = ""
            self.code[function] = (f"export function {function}(v: {self.type(name, True)}, label: string): number {{\n"
                                   f"const p = allocate({self.size(name)});\n"
                                   f"{self.fill(name, 'p', 'v', '@')}\nreturn p;\n}}").replace("'@'", "label")
        return f"{function}({value}, '{label}')"

    def put_list(self, name: str, value: str, label: str) -> str:
        if name in ACCESSORS:
            return f"putNumbers({ACCESSORS[name]}Array, {value}, '{label}')"
        function, size = f"put{pascal(name)}List", POINTER if name == "char" else self.size(name)
        if function not in self.code:
            self.code[function] = ""
            flat = f"if (isFlat(v)) return putNumbers({FLAT[name][0]}Array, v, label);\n" if name in FLAT else ""
            self.code[function] = (f"function {function}(v: {self.list_type(name)}, label: string): number {{\n{flat}"
                                   f"const p = allocate({size} * lengthOf(v, 1, label));\n"
                                   f"for (let i = 0; i < v.length; i++) {{ "
                                   f"{self.fill(name, f'p + {size} * i', 'v[i]', '@')} }}\n"
                                   "return p;\n}").replace("'@'", "label")
        return f"{function}({value}, '{label}')"

    def interface(self, struct: str, name: str, members: list[tuple[str, str]]) -> str:
        body = TEXT[TEXT.index(f"struct traceur_{struct} {{"):TEXT.index(f"}} traceur_{struct};")]
        lines = [comment(rf"\b{field}\b[\w, ]*; +///<(.*)", body) + text for field, text in members]
        return (comment(rf"((?:///.*\n)+)typedef struct traceur_{struct} ")
                + f"export interface {name} {{\n" + "\n".join(lines) + "\n}\n")

    def define_reader(self, struct: str) -> None:
        name = pascal(struct)
        if f"read{name}" in self.code:
            return
        self.code[f"read{name}"] = ""
        fields, offsets, lines = self.fields(struct), self.offsets(struct), []
        for each in fields:
            at, target = f"p + {offsets[each.name]}", f"o.{camel(each.name)}"
            if each.type == "void":
                length = "callbackMemory()" if each.name == "memory" else self.header.constants["user_data_size"]
                lines.append(f"{target} = bytesAt(m.getUint32({at}, true), {length});")
            else:
                lines.append(("" if self.is_record(each.type) else f"{target} = ")
                             + self.read(each.type, at, target) + ";")
        members = [(each.name, f"{camel(each.name)}: {self.type(each.type, False)};") for each in fields]
        blanks = ", ".join(f"{camel(each.name)}: {self.blank(each.type)}" for each in fields)
        self.code[f"read{name}"] = (self.interface(struct, name, members)
                                    + f"export function new{name}(): {name} {{ return {{ {blanks} }}; }}\n"
                                    + f"export function read{name}(p: number, o: {name}): {name} {{\n"
                                    + "\n".join(lines) + "\nreturn o;\n}")

    def define_writer(self, struct: str) -> None:
        name = pascal(struct)
        if f"write{name}" in self.code:
            return
        self.code[f"write{name}"] = ""
        given, offsets = self.type(struct, True), self.offsets(struct)
        head = f"export function write{name}(p: number, v: {given}, label: string): void {{\n"
        if struct in VECTORS:
            self.code[f"write{name}"] = head + "expectObject(v, label);\n" + "\n".join(
                self.write(each.type, f"p + {offsets[each.name]}", f"v.{each.name}", "")
                for each in self.fields(struct)) + "\n}"
            return
        types, lines = {}, []
        for each in self.fields(struct):
            types[each.name], statement = self.field_writer(struct, each)
            if statement:
                lines.append(f"if (v.{camel(each.name)} !== undefined) {{ {statement} }}")
        if any(each.type in self.header.callbacks for each in self.fields(struct)):
            lines.append(f"setU32(p + {offsets['user']}, register(v));")
        initialiser = self.initialiser(struct, types)
        members = [(field, f"{camel(field)}?: {text};") for field, text in types.items()]
        self.code[f"write{name}"] = (
            self.interface(struct, given, members) + f"const keysOf{name} = new Set({[*map(camel, types)]});\n"
            + f"export function init{name}(p: number, v: {given}): void {{ {initialiser} }}\n"
            + head + f"expectKeys(v, keysOf{name}, label);\n" + "\n".join(lines) + "\n}")

    def initialiser(self, struct: str, types: dict[str, str]) -> str:
        """Adds the arguments of the struct's init function to `types`, as options."""
        function = self.header.functions.get(f"{struct}_init")
        if function is None:
            return " ".join(self.nonzero_defaults(struct, 0))
        arguments = ["p", str(self.size(struct))]
        for each in function.parameters[2:]:
            types.setdefault(each.name, self.type(each.type, True))
            preset = "1" if each.name == "scale" else self.blank(each.type)
            arguments.append(self.encode(each.type, f"v?.{each.name} ?? {preset}", each.name))
        return f"check(c.traceur_{function.name}({', '.join(arguments)}));"

    def nonzero_defaults(self, struct: str, start: int) -> list[str]:
        if struct == "quat":
            return [f"m.setFloat32(p + {start + 12}, 1, true);"]
        lines = []
        for each in self.fields(struct):
            at = start + self.offsets(struct)[each.name]
            if struct == "joint" and each.type == "int32_t":
                lines.append(f"m.setInt32(p + {at}, -1, true);")
            elif self.is_record(each.type):
                lines += self.nonzero_defaults(each.type, at)
        return lines

    def field_writer(self, struct: str, field: Value) -> tuple[str, str]:
        """The type of an option, and the statements that store it."""
        offsets, label = self.offsets(struct), camel(field.name)
        at, value = f"p + {offsets[field.name]}", f"v.{label}"
        if field.type in self.header.callbacks:
            self.callbacks.append((struct, field.name))
            return (self.callback_type(field.type),
                    f"setU32({at}, callback({len(self.callbacks) - 1}, {value}, '{label}'));")
        if field.type == "void":
            return "DataView", ""
        if not field.pointers or (field.type == "char" and field.pointers == 1):
            implied = offsets.get(f"has_{field.name}")
            return self.type(field.type, True), self.write(field.type, at, value, label) + (
                f" if (v.has{pascal(field.name)} === undefined) setU32(p + {implied}, 1);" if implied else "")
        singular = re.sub("s$", "", re.sub("ies$", "y", field.name.replace("vertices", "vertex")))
        length = LENGTHS.get(f"{struct}.{field.name}", "").format(**offsets)
        if not length and f"{singular}_count" not in offsets:
            return self.type(field.type, True), f"setU32({at}, {self.put(field.type, value, label)});"
        width = FLAT.get(field.type, ("", 1))[1]
        length = length or f"setU32(p + {offsets[f'{singular}_count']}, lengthOf({value}, {width}, '{label}'));"
        if field.type == "attack_def":
            value += ".map((each) => ({ kind: v.kind, ...each }))"
        return self.list_type(field.type), f"{length} setU32({at}, {self.put_list(field.type, value, label)});"

    def callback_type(self, name: str) -> str:
        function = self.header.callbacks[name]
        parameters = ", ".join(f"{camel(each.name)}: {self.type(each.type, False).removesuffix(' | null')}"
                               for each in function.parameters[1:])
        result = function.result.type
        return f"({parameters}) => {result if result == 'void' else self.type(result, True)}"
