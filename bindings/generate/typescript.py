"""Writes the npm package's classes, and what the linker needs: typescript.py SOURCE_FOLDER LINK_FOLDER."""
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

from header import Function, Value, camel, pascal, read_header
from typescript_structs import Structs, comment, type_name

# The TOML reader is large, and options do its work. The rest have no use on one thread and in three.js's axes.
LEFT_OUT = re.compile(r".*_toml|convert_.*|job_run|blend_joints|name_of|interface_version")
# Exported, and called by the structs' writers or by hand-written code.
UNWRAPPED = re.compile(r".*_init|last_error|find_bones|world_set_inputs|world_get_characters")
DEFAULTS = {"layers: number": "0xffffffff", "levelChanged: boolean": "false", "rig: Rig | null": "null",
            "tree: Tree | null": "null", "yaw: number": "0", "longestFrame: number": "0.25"}
RUNTIME = {"memory": "allocate, bytesAt, c, copyBytes, m, noBytes, release, reserve, scratchTop, setU32",
           "values": "bitsOf, capacities, expectKeys, expectLength, expectObject, flag, groups, indexOf, isFlat, "
                     "lengthOf, putNumbers, putText, readText, resize, whole, writeText",
           "handles": "Handle, Part, Resource, adopt, bitsIn, readHandle, readPart, writeHandle, writePart",
           "calls": "callback, callbackMemory, check, enterCallback, failCallback, isTooSmall, keepCallbacks, "
                    "leaveCallback, register",
           "transforms": "type Transforms"}


@dataclass
class Wrapper:
    """One C function as TypeScript."""

    parameters: list[str] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    outputs: list[Value] = field(default_factory=list)
    items: Value | None = None
    result: str = "void"
    # A new value for the `out` parameter, if there is one.
    blank: str = ""


def add_input(s: Structs, w: Wrapper, function: Function, each: Value) -> None:
    name, declared = camel(each.name), s.type(each.type, True)
    if each.type.endswith("_id") and not s.is_part(each.type):
        w.arguments.append(f"bitsIn({name}, {type_name(each.type)})")
    elif each.type == "char":
        w.arguments.append(f"putText({name}, '{name}')")
    elif each.is_array:
        declared += " | null = null"
        w.arguments.append(f"{name} === null ? 0 : {s.put(each.type, name, name)}")
    elif each.is_inout:
        declared = s.type(each.type, False)
        w.before.append(f"const {name}At = {s.put(each.type, name, name)};")
        w.arguments.append(f"{name}At")
        w.after.append(s.read(each.type, f"{name}At", name) + ";")
    elif each.type in s.header.structs:
        is_sized = "size" in s.offsets(each.type)
        if is_sized and f"{each.type}_init" not in s.header.functions:
            # Its defaults are whatever the library has now.
            getter, size = function.name.replace("_set_", "_get_"), s.size(each.type)
            w.before += [f"const p = allocate({size});", f"check(c.traceur_{getter}(this.bits, p, {size}));",
                         s.write(each.type, "p", name, name)]
            w.arguments.append("p")
        else:
            w.arguments.append(s.put(each.type, name, name))
        declared += " = {}" if is_sized else ""
    else:
        w.arguments.append(s.encode(each.type, name, name))
    if each.type in ("scene_id", "character_id", "prepared_body_id", "montage_id"):
        declared = type_name(each.type)
    text = f"{name}: {declared}"
    w.parameters.append(f"{text} = {DEFAULTS[text]}" if text in DEFAULTS else text)


def add_parameters(s: Structs, w: Wrapper, function: Function, rest: list[Value]) -> None:
    while rest:
        each = rest.pop(0)
        name, following = camel(each.name), [other.name for other in rest]
        if each.name == "keys":
            w.parameters.append("settings: Readonly<Record<string, number | boolean>>")
            w.arguments += [s.put_list("char", "Object.keys(settings)", "settings"),
                            s.put_list("double", "Object.values(settings).map(Number)", "settings"),
                            "Object.keys(settings).length"]
            rest.clear()
        elif each.is_array and not each.is_const and "capacity" in following:
            w.items, is_wide = each, rest[-1].type == "uint64_t"
            w.arguments += ["items", *[str(s.size(each.type))] * ("item_size" in following),
                            "BigInt(capacity)" if is_wide else "capacity", "count"]
            rest.clear()
        elif each.is_array and following[:1] == ["count"]:
            is_wide = rest.pop(0).type == "uint64_t"
            if each.is_const:
                w.parameters.append(f"{name}: {'Uint8Array' if each.type == 'uint8_t' else s.list_type(each.type)}")
                w.arguments += [s.put_list(each.type, name, name), f"{'BigInt' * is_wide}({name}.length)"]
            else:
                w.parameters.append("count: number")
                w.before.append("const bytes = allocate(whole(count, 0, 0xffff, 'count'));")
                w.arguments += ["bytes", "count"]
                w.result = "Uint8Array"
                w.after.append("return copyBytes(bytes, count);")
        elif each.pointers == 2 or (each.pointers and not each.is_const and not each.is_inout):
            w.outputs.append(each)
            w.before.append(f"const {name}At = allocate({max(s.size(each.type), 4)});")
            w.arguments.append(f"{name}At")
            if following[:1] == ["size"]:
                rest.pop(0)
                w.arguments.append(str(s.size(each.type)))
        else:
            add_input(s, w, function, each)


def add_list_result(s: Structs, w: Wrapper, item: str) -> None:
    size = s.size(item)
    if item == "transform":
        w.parameters.append("into: Transforms")
        w.result = "Transforms"
        w.after.append("return into.filled(length);")
    elif item == "uint8_t":
        w.result = "Uint8Array"
        w.after.append("return copyBytes(items, length);")
    else:
        w.result, w.blank = f"({s.type(item, False).removesuffix(' | null')})[]", "[]"
        if s.is_record(item):
            w.after += [f"resize(out, length, new{pascal(item)});",
                        f"for (let i = 0; i < length; i++) {s.read(item, f'items + {size} * i', 'out[i]')};"]
        else:
            w.after += ["out.length = length;",
                        f"for (let i = 0; i < length; i++) out[i] = {s.read(item, f'items + {size} * i')}!;"]
        w.after.append("return out;")


def add_result(s: Structs, w: Wrapper, is_constructor: bool) -> None:
    output = w.outputs[0]
    at = f"{camel(output.name)}At"
    w.result = s.type(output.type, False).removesuffix(" | null")
    if len(w.outputs) > 1:
        w.result = "{ " + "; ".join(f"{each.name}: {s.type(each.type, False)}" for each in w.outputs) + " }"
        w.blank = "{ " + ", ".join(f"{each.name}: {s.blank(each.type)}" for each in w.outputs) + " }"
        w.after += [f"out.{each.name} = {s.read(each.type, f'{each.name}At')};" for each in w.outputs] + ["return out;"]
    elif output.type == "char":
        w.result = "string | null"
        w.after.append(f"return m.getUint32({at}, true) === 0 ? null : readText(m.getUint32({at}, true));")
    elif is_constructor:
        # A tree lives on in the worlds that use it, so its callbacks are never dropped.
        keeper = "{ callbacks: [] }" if output.type == "tree_id" else "this"
        w.after += [f"this.own({at});", f"keepCallbacks({keeper});"]
    elif output.type.endswith("_id") and not s.is_part(output.type):
        w.after.append(f"return keepCallbacks(adopt({w.result}).own({at}));")
    else:
        w.blank = s.blank(output.type) if s.is_record(output.type) else ""
        w.after.append(f"return {s.read(output.type, at, 'out')}{'!' * output.type.endswith('_id')};")


def call_statement(s: Structs, w: Wrapper, name: str) -> str:
    call = f"c.traceur_{name}({', '.join(w.arguments)})"
    if w.items is None:
        return f"check({call});"
    room = "into.reserve(capacity)" if w.items.type == "transform" else f"reserve({s.size(w.items.type)} * capacity)"
    return (f"const count = allocate(8);\nlet items: number, length: number;\n"
            f"for (let capacity = capacities.get('{name}') ?? 32; ; ) {{\nitems = {room};\n"
            f"const again = isTooSmall({call});\nlength = m.getUint32(count, true);\nif (!again) break;\n"
            f"capacities.set('{name}', (capacity = length + (length >> 2)));\n}}")


def wrap(s: Structs, function: Function) -> tuple[str, str]:
    """The id type whose class it belongs to, or none; and its code."""
    w, rest, name = Wrapper(), list(function.parameters), function.name
    is_static = "_create" in name
    owner = rest[-1].type if is_static else rest[0].type if rest[0].type.endswith("_id") else ""
    short = name.removeprefix(owner.removesuffix("id").replace("mode_call", "mode")) if owner else name
    is_constructor = short in ("create", "create_mesh")
    if short == "destroy":
        return owner, f"protected destroy(): void {{ check(c.traceur_{name}(this.bits)); }}"
    if owner and not is_static:
        w.arguments.append(s.put(owner, "this", "this") if s.is_part(rest.pop(0).type) else "this.bits")
    add_parameters(s, w, function, rest)
    if w.items:
        add_list_result(s, w, w.items.type)
    elif w.outputs:
        add_result(s, w, is_constructor)
    elif any(each.type in s.header.callbacks for value in function.parameters
             for each in s.header.structs.get(value.type, [])):
        w.after.append("keepCallbacks(this);")
    parameters = ", ".join(w.parameters + [f"out: {w.result} = {w.blank}"] * bool(w.blank))
    prefix = "static " if is_static else "" if owner else "export function "
    head = f"{prefix}{camel(short)}({parameters}): {w.result} {{"
    doc = comment(rf"((?:///.*\n)+)TRACEUR_API \w+ traceur_{name}\(")
    lines = [doc + (f"constructor({parameters}) {{\nsuper();" if is_constructor else head),
             "const mark = scratchTop();\ntry {", *w.before, call_statement(s, w, name), *w.after,
             "} finally { release(mark); }\n}"]
    is_taken = name.replace("_get_", "_") in s.header.functions and short != "get"
    if owner and not w.parameters and re.fullmatch(r"get(_.*)?", short) and not is_taken:
        key = camel(short.removeprefix("get").lstrip("_") or "view")
        reused = f"(this.reused.{key} ??= {w.blank}) as {w.result}" if w.blank else ""
        lines.append(f"/** {camel(short)}(){', into one object that each read overwrites' * bool(w.blank)}. */\n"
                     f"get {key}(): {w.result} {{ return this.{camel(short)}({reused}); }}")
    return owner, "\n".join(lines)


def trampoline(s: Structs, struct: str, member: str) -> str:
    """What WebAssembly imports for one callback. Its arguments are objects that every call shares."""
    function = s.header.callbacks[next(each.type for each in s.header.structs[struct] if each.name == member)]
    shared, parameters, before, arguments, after, restore = [], [], [], [], [], []
    for each in function.parameters[1:]:
        name = camel(each.name)
        parameters.append(f"{name}: {'bigint' if each.type.endswith('_id') else 'number'}")
        if each.type.endswith("_id"):
            shared.append(f"const {name}Object = adopt({type_name(each.type)});")
            before.append(f"const outer = {name}Object.bits;\n{name}Object.bits = {name};")
            restore.append(f"{name}Object.bits = outer;")
            arguments.append(f"{name}Object")
        elif s.is_record(each.type):
            shared.append(f"const {name}Object = {s.blank(each.type)};")
            arguments.append(s.read(each.type, name, f"{name}Object"))
            after += [s.write(each.type, name, f"{name}Object", name)] * each.is_inout
        else:
            arguments.append(f"readText({name})" if each.pointers else s.decode(each.type, name))
    call = f"def.{camel(member)}!({', '.join(arguments)})"
    result = function.result.type
    body = f"{call};" if result == "void" else f"return {s.encode(result, call, f'the result of {camel(member)}')};"
    return "\n".join([f"{struct}_{member}: (() => {{", *shared, f"return (user: number, {', '.join(parameters)}) => {{",
                      f"const def = enterCallback(user) as {s.type(struct, True)};", *before,
                      f"try {{ {body} {' '.join(after)} }} catch (error) {{ failCallback(error); }}",
                      f"finally {{ {' '.join(restore)} leaveCallback(); }}", "return 0;\n};\n})(),"])


def callback_table(s: Structs) -> str:
    """C that gives each imported callback an address."""
    names = [f"{struct}_{member}" for struct, member in s.callbacks]
    types = [next(each.type for each in s.header.structs[struct] if each.name == member)
             for struct, member in s.callbacks]
    return "#include <traceur/traceur.h>\n" + "".join(
        f'__attribute__((import_module("callbacks"), import_name("{name}"))) '
        f"__typeof__(*(traceur_{kind})0) {name};\n" for name, kind in zip(names, types)
    ) + (f"static void* const table[] = {{{', '.join('(void*)' + name for name in names)}}};\n"
         "void* callback_address(int index) { return table[index]; }\n")


def write_if_changed(file: Path, text: str) -> None:
    """So that an unchanged file does not cause a new link."""
    if not file.exists() or file.read_text(encoding="utf-8") != text:
        file.write_text(text, encoding="utf-8")


def main(source: Path, link: Path) -> None:
    header = read_header()
    s = Structs(header)
    exported = [each for name, each in header.functions.items() if not LEFT_OUT.fullmatch(name)]
    members: dict[str, list[str]] = {}
    for function in exported:
        if not UNWRAPPED.fullmatch(function.name):
            owner, code = wrap(s, function)
            members.setdefault(owner, []).append(code)
    s.type("model_space", False)
    free = members.pop("")
    enums = {name: values for name, values in header.enums.items() if name not in ("words", "axes")}
    lines = ["// From traceur.h, by bindings/generate/typescript.py.",
             *(f"import {{ {names} }} from './{module}.js';" for module, names in RUNTIME.items()),
             "/** The names of each enumeration, in the order of their values. */\nexport const enums = {",
             *(f"{camel(name)}: {list(values)}," for name, values in enums.items()), "} as const;",
             *(f"export type {pascal(name)} = (typeof enums.{camel(name)})[number];" for name in enums),
             "/** Bytes. */\nexport const sizes = { "
             + ", ".join(f"{camel(name)}: {s.size(name)}" for name in header.structs) + " } as const;"]
    for owner, methods in members.items():
        base = "Part" if s.is_part(owner) else "Resource" if f"{owner[:-3]}_destroy" in header.functions else "Handle"
        lines += [f"export class {type_name(owner)} extends {base} {{", *methods, "}"]
    callbacks = [trampoline(s, *each) for each in s.callbacks]
    lines += [*free, *s.code.values(), "export const callbacks = {", *callbacks, "};", ""]
    text = "\n".join(lines)
    values = ["enums", *map(type_name, members), *re.findall(r"export function (\w+)", "\n".join(free))]
    types = [f"type {name}" for name in re.findall(r"export (?:interface|type) (\w+)", text)]
    write_if_changed(source / "native.g.ts", text)
    write_if_changed(source / "api.g.ts", f"export {{ {', '.join(values + types)} }} from './native.g.js';\n")
    write_if_changed(link / "callbacks.c", callback_table(s))
    symbols = ["malloc", "free", "callback_address", *(f"traceur_{each.name}" for each in exported)]
    write_if_changed(link / "exports.txt", "".join(f"_{name}\n" for name in symbols))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
