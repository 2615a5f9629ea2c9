"""Writes the generated parts of the Godot add-on: godot.py LIBTRACEUR_CAPI.SO API.CPP ADDON_FOLDER."""
import ctypes
import re
import sys
from pathlib import Path

from godot_api import api_source
from header import ROOT, Header, read_header

# Godot names a signal in the past tense. An event whose last word is not here keeps its name.
PAST = {"start": "started", "end": "ended", "open": "opened", "close": "closed", "cancel": "cancelled",
        "jump": "jumped", "land": "landed", "teleport": "teleported", "damage": "damaged", "death": "died",
        "refusal": "refused", "notify": "notified"}


class Setting(ctypes.Structure):
    _fields_ = [("key", ctypes.c_char * 256), ("help", ctypes.c_char * 256), ("unit", ctypes.c_char * 32),
                ("preset", ctypes.c_double), ("low", ctypes.c_double), ("high", ctypes.c_double),
                ("type", ctypes.c_uint32), ("unused", ctypes.c_uint32)]


def read_settings(library: str) -> list[Setting]:
    items, count = (Setting * 1024)(), ctypes.c_uint32()
    if ctypes.CDLL(library).traceur_get_settings(items, ctypes.sizeof(Setting), len(items), ctypes.byref(count)) != 0:
        sys.exit(f"{library} did not give its settings")
    return list(items[:count.value])


def tuning_script(header: Header, settings: list[Setting]) -> str:
    lines = ["@tool", "class_name TraceurTuning", "extends Resource",
             "## The size, the speeds and the foot IK of a [TraceurCharacter]. A change in play takes effect at once.",
             "", "# Generated from the library's settings."]
    types = {number: name for name, number in header.enums["setting_type"].items()}
    states = ", ".join(f'"{name.capitalize()}"' for name in header.enums["state"])
    last_group, keys = "", []
    for each in settings:
        group, _, name = each.key.decode().partition(".")
        prefix = "" if group == "controller" else f"{group}_"
        if group != last_group:
            lines += ["", f'@export_group("{group.capitalize()}", "{prefix}")']
        last_group = group
        suffix = f', "suffix:{each.unit.decode()}"' if each.unit else ""
        suffix += ', "exp"' if each.low > 0 and each.high > 50 * each.low else ""
        export, value = {
            "number": (f"export_range({each.low:.6g}, {each.high:.6g}, 0.001{suffix})", f"float = {each.preset:.6g}"),
            "count": (f"export_range({each.low:.0f}, {each.high:.0f})", f"int = {each.preset:.0f}"),
            "switch": ("export", f"bool = {str(each.preset != 0).lower()}"),
            "states": (f"export_flags({states})", f"int = {each.preset:.0f}")}[types[each.type]]
        lines += [f"## {each.help.decode()}", f"@{export} var {prefix}{name}: {value}:",
                  f"\tset(value):\n\t\t{prefix}{name} = value\n\t\temit_changed()"]
        keys.append(f'\t\t"{each.key.decode()}": {prefix}{name},')
    return "\n".join([*lines, "", "", "## Every value, by the library's key for it.",
                      "func get_settings() -> Dictionary:", "\treturn {", *keys, "\t}", ""])


def signal_name(kind: str) -> str:
    *words, last = kind.split("_")
    return "_".join([*words, PAST.get(last, last)])


def signals_script(header: Header) -> str:
    source = (ROOT / "include/traceur/world/event.hpp").read_text(encoding="utf-8")
    comments = dict(re.findall(r"^ +(\w+), +///< (.*)", source, flags=re.MULTILINE))
    names = {kind: signal_name(kind) for kind in header.enums["event_kind"]}
    lines = ["@tool", "@abstract", "class_name TraceurCharacterBase", "extends AnimatableBody3D",
             "## The signals of a [TraceurCharacter]: one for each kind of [TraceurEvent].", "",
             "# Generated from traceur.h.", '@warning_ignore_start("unused_signal")']
    for kind, name in names.items():
        text = re.sub(r"`(\w+)`", r"[code]\1[/code]", comments.get(kind, ""))
        for other, signal in names.items():
            text = text.replace(f"[code]{other}[/code]", f"[signal {signal}]")
        lines += [f"## {text or name.replace('_', ' ').capitalize() + '.'}", f"signal {name}(event: TraceurEvent)"]
    listed = ", ".join(f'&"{name}"' for name in names.values())
    return "\n".join([*lines, "", "## The signal for each [enum TraceurApi.EventKind].",
                      f"const SIGNALS: Array[StringName] = [{listed}]", ""])


def main(library: str, source: str, addon: str) -> None:
    header = read_header()
    Path(source).write_text(api_source(header), encoding="utf-8")
    Path(addon, "resources/tuning.gd").write_text(tuning_script(header, read_settings(library)), encoding="utf-8")
    Path(addon, "character/character_base.gd").write_text(signals_script(header), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
