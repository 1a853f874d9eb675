"""Gives a repaired wheel the licences of the other people's code in it: add_licences.py WHEEL"""

import importlib.metadata
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DOCS = Path("/usr/share/doc")
# auditwheel lists the packages of shared libraries, but misses libtinfo. The rest are compiled in.
UNLISTED = ("libasio-dev", "libboost-graph-dev", "libcli11-dev", "libglm-dev",
            "libmsgpack-cxx-dev", "libtinfo6", "libtomlplusplus-dev", "nlohmann-json3-dev")


def bundled_packages(info: Path) -> set[str]:
    return {component["name"] for sbom in info.glob("sboms/*.json")
            for component in json.loads(sbom.read_bytes())["components"]} - {"conatus"}


def licence_files(info: Path) -> dict[str, Path]:
    """By the name that each gets in the wheel."""
    files = {name: DOCS / name / "copyright" for name in (*bundled_packages(info), *UNLISTED)}
    # Debian's files refer to these for the full texts.
    for file in [each for each in files.values() if each.exists()]:
        text = file.read_text(encoding="utf-8", errors="replace")
        for path in re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text):
            files[Path(path).name] = Path(path)
    [nanobind] = [each for each in importlib.metadata.files("nanobind") or ()
                  if each.name == "LICENSE" and "dist-info" in str(each)]
    return files | {"nanobind": Path(nanobind.locate()),
                    "three": ROOT / "node_modules/three/LICENSE"}


def add_licences(wheel: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        tool = [sys.executable, "-m", "wheel"]
        subprocess.run([*tool, "unpack", "--dest", folder, str(wheel)], check=True)
        [info] = Path(folder).glob("*/*.dist-info")
        (info / "licenses/bundled").mkdir(parents=True, exist_ok=True)
        for name, file in licence_files(info).items():
            if file.exists():
                shutil.copyfile(file, info / "licenses/bundled" / name)
            else:
                print(f"warning: there is no {file}, so add the licence of {name} before you "
                      "give the wheel to others", file=sys.stderr)
        subprocess.run([*tool, "pack", "--dest-dir", str(wheel.parent), str(info.parent)],
                       check=True)


if __name__ == "__main__":
    add_licences(Path(sys.argv[1]))
