"""The class TraceurApi: each function of traceur.h as a static method, with a Dictionary for each struct."""
import re
from dataclasses import dataclass, field
from xml.sax.saxutils import escape

from header import ROOT, Function, Header, Value, pascal

# Godot has its own threads, clock and physics, and native/crowd.cpp makes the calls for many characters.
LEFT_OUT = re.compile(r"host|sink|job|movables|scene_changed|convert_|clock_|interpolator_|blend_joints"
                      r"|world_get_characters|interface_version|last_error")
# native/marshal.hpp converts these.
PLAIN = {"bool": "bool", "float": "float", "double": "float", "char": "String", "name": "String", "text": "String",
         "vec2": "Vector2", "range": "Vector2", "vec3": "Vector3", "point": "Vector3", "quat": "Quaternion",
         "transform": "Transform3D", "placement": "Transform3D", "box": "AABB"}
PACKED = {"uint8_t": "PackedByteArray", "uint32_t": "PackedInt32Array", "int32_t": "PackedInt32Array"}
# The lengths of the lists that have no count of their own.
LENGTHS = {"body_def.indices": "3ULL * c.triangle_count", "body_def.surfaces": "c.triangle_count",
           "shape_def.heights": "1ULL * c.columns * c.rows", "rig_def.names": "c.joint_count",
           "clip_def.frames": "c.rig != nullptr ? 1ULL * c.frame_count * c.rig->joint_count : 0"}
SCRIPTED = ("mode_def", "node_kind", "hit_rule")


def c_type(value: Value) -> str:
    if value.type == "char":
        return "const char*"
    is_builtin = value.type.endswith("_t") or value.type in ("float", "double", "void")
    return value.type if is_builtin else f"traceur_{value.type}"


def script_type(header: Header, value: Value) -> str:
    if value.is_array:
        return PACKED.get(value.type, "Array") if not value.is_const or value.type == "uint8_t" else "Variant"
    if value.type.endswith("_id"):
        return "int" if len(header.structs[value.type]) == 1 else "Vector4i"
    return PLAIN.get(value.type, "Dictionary" if value.type in header.structs else "int")


def variant_type(name: str) -> str:
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z][a-z])", "_", name).upper()
    return "GDEXTENSION_VARIANT_TYPE_" + ("NIL" if name == "Variant" else words)


def written(value: Value, expression: str) -> str:
    return f"variant_of({expression}{' != 0' if value.type == 'bool' else ''})"


def count_of(member: Value, members: list[Value]) -> str | None:
    singular = re.sub(r"s$", "", re.sub(r"ies$", "y", member.name)).replace("vertice", "vertex")
    return next((each.name for each in members if member.pointers and each.name == f"{singular}_count"), None)


def trampoline(header: Header, member: Value) -> str:
    """Calls the method `_native_FIELD` of the object whose instance id is `user`."""
    callback = header.callbacks[member.type]
    rest = callback.parameters[1:]
    declared = "".join(f", {'const ' * each.is_const}{c_type(each)}{'*' * each.pointers} {each.name}" for each in rest)
    values = ", ".join(written(each, "*" * each.pointers + each.name) for each in rest)
    lines = [f"const std::array arguments{{{values}}};",
             f'const Variant result = call_script(user, "_native_{member.name}", arguments);']
    lines += [f"read_answer(arguments[{i}], *{each.name});" for i, each in enumerate(rest) if each.is_inout]
    if callback.result.type != "void":
        lines.append(f"{c_type(callback.result)} answer{{}}; read_answer(result, answer); return answer;")
    return f"[](void* user{declared}) {{ {' '.join(lines)} }}"


def struct_code(header: Header, name: str) -> list[str]:
    members = header.structs[name]
    reads, checks, writes = [], [], []
    if init := header.functions.get(f"{name}_init"):
        extra = "".join(f', in.get<{c_type(each)}>("{each.name}", {int(each.name == "scale")})'
                        for each in init.parameters[2:])
        reads.append(f"check(traceur_{name}_init(&c, sizeof c{extra}));")
    elif members[0].name == "size":
        reads.append("c.size = sizeof c;")
    counts = {count_of(each, members) for each in members if f"{name}.{each.name}" not in LENGTHS}
    for member in members:
        key, place = f'"{member.name}"', f"c.{member.name}"
        if member.name in ("size", "unused", "unused2", "worker_count") or member.name in counts:
            continue
        if member.type in header.callbacks or member.type == "void":
            if name in SCRIPTED and member.name == "user":
                reads.append(f"{place} = reinterpret_cast<void*>(in.get<uint64_t>({key}, 0));")
            elif name in SCRIPTED:
                reads.append(f"if (in.get<traceur_bool>({key}, 0) != 0) {place} = {trampoline(header, member)};")
        elif member.name == "memory":
            reads.append(f"{place} = sizeof(ScriptMemory);")
        elif length := LENGTHS.get(f"{name}.{member.name}"):
            checks.append(f"in.list_of_length({key}, {place}, {length});")
        elif count := count_of(member, members):
            reads.append(f"in.list({key}, {place}, c.{count});")
        elif member.pointers and member.type != "char":
            reads.append(f"in.pointer({key}, {place});")
        else:
            reads.append(f"in.field({key}, {place});")
            writes.append(f"out.set({key}, {written(member, place)});")
    return [f"void read(const Variant& from, traceur_{name}& c, Storage& storage) {{",
            f'Fields in(from, storage, "{name}");', *reads, *checks, "in.finish();", "}",
            f"void write(Variant& out, [[maybe_unused]] const traceur_{name}& c) {{",
            "out = Variant::make(GDEXTENSION_VARIANT_TYPE_DICTIONARY);", *writes, "}"]


@dataclass
class Method:
    name: str
    inputs: list[Value] = field(default_factory=list)
    outputs: list[Value] = field(default_factory=list)
    body: list[str] = field(default_factory=list)

    def result(self, header: Header) -> str:
        if len(self.outputs) == 1:
            return script_type(header, self.outputs[0])
        return "Dictionary" if self.outputs else "bool"


def method_of(function: Function) -> Method:
    method, passed, before_call = Method(function.name), [], []
    names = [each.name for each in function.parameters]
    lists: list[str] = []
    for each in function.parameters:
        name, kind = f"{each.name}_", c_type(each)
        is_output = each.pointers > (each.type == "char") and (not each.is_const or each.name == "text")
        if each.name in ("size", "item_size"):
            passed.append(f"sizeof({c_type(method.outputs[-1])})")
        elif each.name == "capacity":
            passed.append(f"static_cast<{kind}>({lists[-1]}.size())")
        elif each.name == "count" and is_output:
            method.body.append(f"{kind} count_ = 0;")
            passed.append("&count_")
        elif each.name == "count" and not method.outputs:
            passed.append(f"shared_length({{{', '.join(f'{one}.size()' for one in lists)}}})")
        else:
            declared = f"std::vector<{kind}>" if each.is_array else kind
            if is_output:
                method.outputs.append(each)
            if is_output and not each.is_inout:
                method.body.append(f"{declared} {name}{{}};")
            else:
                method.body.append(f"auto {name} = arguments.get<{declared}>({len(method.inputs)});")
                method.inputs.append(each)
            if each.is_array:
                lists.append(name)
                passed.append(f"{name}.empty() ? nullptr : {name}.data()")
            else:
                passed.append("&" * (each.pointers > (each.type == "char")) + name)
            if each.is_array and is_output and "capacity" not in names:
                before_call.append(f"{name}.resize({'at_most(count_)' if 'count' in names else 'def_.joint_count'});")
    call = f"traceur_{function.name}({', '.join(passed)})"
    method.body += before_call
    is_list = "capacity" in names
    method.body.append(f"fill({lists[-1]}, count_, [&] {{ return {call}; }});" if is_list else f"check({call});")
    if len(method.outputs) > 1:
        method.body.append("Variant out = Variant::make(GDEXTENSION_VARIANT_TYPE_DICTIONARY);")
        method.body += [f'out.set("{each.name}", {written(each, each.name + "_")});' for each in method.outputs]
        method.body.append("return out;")
    else:
        only = [written(each, each.name + "_") for each in method.outputs]
        method.body.append(f"return {only[0] if only else 'variant_of(true)'};")
    return method


def constants(header: Header) -> list[tuple[str, str, int]]:
    return [(pascal(enum), f"{enum}_{name}".upper(), value)
            for enum, members in header.enums.items() for name, value in members.items()]


def help_page(header: Header, methods: list[Method]) -> str:
    source = (ROOT / "include/traceur/traceur.h").read_text(encoding="utf-8")
    comments = {name: text.replace("///", "").replace("\n", "").replace("`", '"').replace("[", "[lb]")
                for text, name in re.findall(r"((?:///.*\n)*)TRACEUR_API \w+ traceur_(\w+)", source)}
    lines = ['<?xml version="1.0" encoding="UTF-8" ?><class name="TraceurApi" inherits="Object">',
             "<brief_description>Traceur's C interface, for what the nodes leave out.</brief_description><description>"
             "A struct is a [Dictionary], in which a key that is left out has its default. A call that fails pushes an "
             "error, and returns false or an empty value; [code]get_error()[/code] then has the text. A list needs no "
             "count, except for a body's triangles and a clip's frames.</description><methods>"]
    for method in methods:
        lines.append(f'<method name="{method.name}" qualifiers="static"><return type="{method.result(header)}" />')
        text = f"[code]traceur_{method.name}()[/code] in C.{comments[method.name]}"
        for i, each in enumerate(method.inputs):
            lines.append(f'<param index="{i}" name="{each.name}" type="{script_type(header, each)}" />')
        for each in method.inputs + method.outputs:
            if each.type in header.structs and each.type not in PLAIN and not each.type.endswith("_id"):
                keys = [one.name for one in header.structs[each.type] if not re.match("size$|unused", one.name)]
                text += f" Keys of [code]{each.name}[/code]: {', '.join(keys)}."
        lines.append(f"<description>{escape(text)}</description></method>")
    lines.append("</methods><constants>")
    lines += [f'<constant name="{name}" value="{value}" enum="{enum}"></constant>'
              for enum, name, value in constants(header)]
    return "\n".join([*lines, "</constants></class>"])


def api_source(header: Header) -> str:
    structs = [name for name in header.structs
               if name not in PLAIN and not name.endswith("_id") and not LEFT_OUT.search(name)]
    methods = [method_of(each) for each in header.functions.values() if not LEFT_OUT.search(each.name)]
    lines = ["// Generated from traceur.h.", '#include "binding.hpp"', "namespace traceur_godot {"]
    for name in structs:
        lines += struct_code(header, name)
    lines.append("std::span<const Method> api_methods() { static const Method all[]{")
    for method in methods:
        inputs = ", ".join(f'{{"{each.name}", {variant_type(script_type(header, each))}}}' for each in method.inputs)
        lines += [f'{{"{method.name}", {variant_type(method.result(header))}, {{{{{inputs}}}}},',
                  "[]([[maybe_unused]] Arguments& arguments) {", *method.body, "}},"]
    lines.append("}; return all; }\nstd::span<const Constant> api_constants() { static const Constant all[]{")
    lines += [f'{{"{enum}", "{name}", {value}}},' for enum, name, value in constants(header)]
    lines += ["}; return all; }", f'const char* api_help() {{ return R"xml({help_page(header, methods)})xml"; }}', "}"]
    return "\n".join(lines)
