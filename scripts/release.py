"""Lays out the site from public/ and the built programs. Usage: release.py PROGRAMS SITE

Every file that the page needs gets a hash in its path, and index.html lists them.
"""

import base64
import gzip
import hashlib
import json
import math
import shutil
import string
import sys
from pathlib import Path

PUBLIC = Path("public")
LEXICON = Path("trainer/corpus/lexicon")
PAGE = ["start.js", "offline.js", "browser.js", "worker.js", "style.css", "icon.svg", "page.js", "page.wasm"]
RUNTIME = ["cpu.js", "cpu.wasm"]
# What is downloaded together.
PACKS = {
    "page": PAGE,
    "spelling": [*PAGE, "spelling.js", "spelling.wasm", "hat-spelling.kreyon"],
    "runtime": RUNTIME,
    "scoring": [*RUNTIME, "hat-language.kreyon"],
    "translation": [*RUNTIME, "hat-translation.kreyon", "lexicon.tsv"],
    "documents": ["documents.js", "documents.wasm"],
    "gpu": ["webgpu.js", "webgpu.wasm"],
}


def tag(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def main(programs: Path, site: Path) -> None:
    shutil.copytree(PUBLIC, site, ignore=shutil.ignore_patterns("app", "*.kreyon"))
    sources = [*(PUBLIC / "app").iterdir(), *programs.iterdir(), *PUBLIC.glob("models/*.kreyon")]
    contents = {path.name: path.read_bytes() for path in sorted(sources)}
    tables = [*sorted(LEXICON.glob("?.tsv")), LEXICON / "places.tsv"]
    contents["lexicon.tsv"] = b"".join(table.read_bytes() for table in tables)

    # Scripts and styles name each other, so they share a folder and its hash.
    linked = [name for name in contents if name.endswith((".js", ".css", ".svg"))]
    app = "app-" + tag(b"".join(contents[name] for name in linked) + (PUBLIC / "index.html").read_bytes())
    files, sizes = {}, {}
    for name, content in contents.items():
        if name in linked:
            path = f"{app}/{name}"
        elif name.endswith(".kreyon"):
            path = f"models/{Path(name).stem}-{tag(content)}.kreyon"
        else:
            content = gzip.compress(content, mtime=0)
            path = f"packed/{name}-{tag(content)}.bin"
        (site / path).parent.mkdir(exist_ok=True)
        sizes[name] = (site / path).write_bytes(content)
        digest = base64.b64encode(hashlib.sha256(content).digest()).decode()
        files[name] = {"path": path, "bytes": sizes[name], "sha256": digest}

    def size(pack: str) -> str:
        return f"{math.ceil(sum(sizes[name] for name in PACKS[pack]) / 1e5) / 10} MB"

    page = string.Template((PUBLIC / "index.html").read_text("utf-8")).substitute(
        app=app,
        release=json.dumps({"files": files, "packs": PACKS}, separators=(",", ":")),
        first_size=size("spelling"),
        scoring_size=size("scoring"),
        translation_size=size("translation"),
    )
    (site / "index.html").write_text(page, "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
