"""Writes each binding's declarations from traceur.h. With --check, it only fails if one is out of date."""
import sys

from csharp import csharp
from header import ROOT, read_header

GENERATORS = {"bindings/csharp/Native.g.cs": csharp}


def main() -> int:
    header = read_header()
    for name, generate in GENERATORS.items():
        file, text = ROOT / name, generate(header)
        if "--check" not in sys.argv:
            file.write_text(text, encoding="utf-8")
        elif file.read_text(encoding="utf-8") != text:
            print(f"{name} is out of date: run python3 bindings/generate", file=sys.stderr)
            return 1
    return 0


sys.exit(main())
