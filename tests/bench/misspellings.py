#!/usr/bin/env python3
"""Plants misspellings in AgentSpeak projects, and reports the share that conatus check finds.

It finds the names with a scanner of its own, so that what the checker overlooks is planted too.
The folders are copied first. docs/check.md gives the method and the figures.
"""

import argparse
import json
import random
import re
import shutil
import string
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

KINDS = ("goal", "belief", "internal action", "environment action", "variable", "performative",
         "agent")
TOKEN = re.compile(r"""(?P<skip>\s+|//[^\n]*|/\*.*?\*/)|"(?:[^"\\\n]|\\.)*"|'[^']*'
                       |\d*\.?\d+(?:[eE][-+]?\d+)?|(?:[a-z]|\.\w)(?:\.?\w)*|\w+
                       |<-|<:|:-|::|\|&\||\|\|\||\\==|=\.\.|[<>=]=|.""", re.S | re.X)
KEYWORDS = {"if", "elif", "else", "for", "while", "not", "div", "mod", "true", "false"}
OPERATORS = {"=", "==", "\\==", "<", "<=", ">", ">=", "=..", "*", "/", "div", "mod"}
# What an argument of one of Jason's actions names.
ARGUMENTS = {(".send", 0): "agent", (".send", 1): "performative", (".broadcast", 0): "performative",
             (".kill_agent", 0): "agent", ("source", 0): "agent", (".findall", 1): "belief",
             (".setof", 1): "belief"}
ARGUMENTS.update({(name, 0): "belief" for name in
                  ".count .wait .abolish .asserta .assertz .belief".split()})
ARGUMENTS.update({(name, 0): "goal" for name in """.desire .intend .drop_desire .drop_intention
                  .drop_event .succeed_goal .fail_goal .suspend .resume""".split()})
CONTENTS = {"achieve": "goal", "unachieve": "goal", "tell": "belief", "untell": "belief",
            "signal": "belief", "askOne": "belief", "askAll": "belief"}

Finding = tuple[str, str, int, str]  # Its name, file, line and text.


@dataclass(frozen=True)
class Site:
    kind: str
    path: Path
    offset: int
    name: str


@dataclass
class Bracket:
    """An open bracket, or the clause itself."""
    expects: str  # The kind of a bare name here; empty in data.
    functor: str = ""
    index: int = 0
    performative: str = ""

    def next_argument(self) -> None:
        self.index += 1
        is_content = (self.functor, self.index) in ((".send", 2), (".broadcast", 1))
        self.expects = (CONTENTS.get(self.performative, "") if is_content
                        else ARGUMENTS.get((self.functor, self.index), ""))


def clauses(text: str) -> Iterator[list[re.Match[str]]]:
    """The tokens of each clause, without the directives."""
    tokens: list[re.Match[str]] = []
    for token in TOKEN.finditer(text):
        if token["skip"] or (not tokens and token[0] == "}"):
            continue
        tokens.append(token)
        is_directive = len(tokens) > 1 and tokens[0][0] == "{" and tokens[1][0].isidentifier()
        if token[0] == ("}" if is_directive else "."):
            if not is_directive:
                yield tokens[1:] if tokens[0][0] == "{" else tokens
            tokens = []


def opened_by(word: str, before: str, outer: Bracket) -> Bracket:
    if word == "{":
        return Bracket("environment action")
    if word == "[":
        return Bracket("agent" if outer.expects == "agent" else "")
    if before in ("if", "elif", "for", "while"):
        return Bracket("belief")
    if before not in KEYWORDS and re.match(r"\.?\w", before):
        return Bracket(ARGUMENTS.get((before, 0), ""), before)
    return Bracket("" if before in OPERATORS else outer.expects)


def kind_of(words: list[str], index: int, expects: str) -> str:
    word, after = words[index], words[index + 1]
    if word[0].isupper():
        # Another name for a variable that is used once changes nothing.
        return "variable" if words.count(word) > 1 else ""
    if not re.match(r"\.?[a-z]", word) or word in KEYWORDS or after == "::":
        return ""
    if "." in word:
        return "internal action"
    while words[index - 1] in ("~", "::"):
        index -= 2 if words[index - 1] == "::" and words[index - 2].isidentifier() else 1
    before = words[index - 1]
    is_marker = before in "<>" and words[index - 2] == "+"
    if before == "!":
        return "goal"
    if before == "@" or (before in OPERATORS and not is_marker) or after in OPERATORS:
        return ""
    if expects == "agent" and word in ("self", "percept"):
        return ""
    return "belief" if expects and (is_marker or before in ("+", "-", "?")) else expects


def sites_in(path: Path) -> Iterator[Site]:
    for tokens in clauses(path.read_bytes().decode("latin-1")):
        words = [token[0] for token in tokens] + [".", "."]
        brackets = [Bracket("belief")]
        for index, token in enumerate(tokens):
            word, inner = token[0], brackets[-1]
            if word in ("(", "[", "{"):
                brackets.append(opened_by(word, words[index - 1], inner))
            elif word in (")", "]", "}") and len(brackets) > 1:
                brackets.pop()
            elif word == "," and inner.functor:
                inner.next_argument()
            elif word in ("<-", ":", ":-", "<:"):
                inner.expects = "environment action" if word == "<-" else "belief"
            elif kind := kind_of(words, index, inner.expects):
                if kind == "performative":
                    inner.performative = word
                yield Site(kind, path, token.start(), word)


def misspell(name: str, chance: random.Random) -> str:
    """Inserts, drops, changes or swaps one character, anywhere but at a dot."""
    while True:
        at = chance.choice([index for index, each in enumerate(name) if each != "."])
        letter = chance.choice(string.ascii_lowercase)
        head, old, tail = name[:at], name[at], name[at + 1:]
        slip = chance.choice([head + old + letter + tail, head + tail,
                              head + (letter.upper() if old.isupper() else letter) + tail,
                              head + tail[:1] + old + tail[1:]])
        if slip and slip != name:
            return slip


def findings(conatus: Path, folder: Path) -> set[Finding]:
    result = subprocess.run([conatus, "check", "--json", folder], capture_output=True, check=False)
    return {(each["name"], each.get("file", ""), each.get("line", 0),
             " ".join([each["message"], *each["help"]]))
            for each in json.loads(result.stdout)["findings"]}


def folder_to_check(path: Path, top: Path) -> Path:
    """The nearest that holds a project, or else the whole."""
    return next(each for each in path.parents if each == top or any(each.glob("*.mas2j")))


def is_found(site: Site, slip: str, conatus: Path, folder: Path,
             before: set[Finding]) -> bool | None:
    """Gives None if the slip is a syntax error, which takes no checker to find."""
    original = site.path.read_bytes()
    site.path.write_bytes(original[:site.offset] + slip.encode("latin-1")
                          + original[site.offset + len(site.name):])
    new = findings(conatus, folder) - before
    site.path.write_bytes(original)
    if any(name == "load" for name, *_ in new):
        return None
    place = (str(site.path), original.count(b"\n", 0, site.offset) + 1)
    return any((file, line) == place or {slip, site.name} & set(re.findall(r"[\w.]+", text))
               for name, file, line, text in new if name != "needs-java")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--conatus", type=Path,
                        default=Path(__file__).resolve().parents[2] / "build/bin/conatus")
    parser.add_argument("--count", type=int, default=200, help="misspellings of each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--missed", action="store_true", help="list those that are not found")
    options = parser.parse_args()
    chance = random.Random(options.seed)
    found: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        folders: dict[Site, Path] = {}
        for number, folder in enumerate(options.folders):
            top = Path(shutil.copytree(folder, Path(scratch, str(number), folder.resolve().name)))
            for path in sorted(top.rglob("*.asl")):
                folders.update(dict.fromkeys(sites_in(path), folder_to_check(path, top)))
        if not folders:
            parser.error("these folders hold no AgentSpeak")
        before = {folder: findings(options.conatus, folder) for folder in set(folders.values())}
        names = Counter(site.kind for site in folders)
        for kind in filter(names.get, KINDS):
            sites = [site for site in folders if site.kind == kind]
            planted = 0
            while planted < options.count:
                site = chance.choice(sites)
                slip, folder = misspell(site.name, chance), folders[site]
                outcome = is_found(site, slip, options.conatus, folder, before[folder])
                planted += outcome is not None
                found[kind] += outcome is True
                if outcome is False and options.missed:
                    print(f"missed {kind} {site.name} as {slip} in "
                          f"{Path(*site.path.relative_to(scratch).parts[1:])}")
    print(f"{'kind':<20}{'names':>7}{'planted':>9}{'found':>8}")
    for kind in filter(names.get, KINDS):
        print(f"{kind:<20}{names[kind]:>7}{options.count:>9}{found[kind] / options.count:>8.1%}")
    share = sum(found[kind] * names[kind] for kind in names) / options.count / names.total()
    print(f"{'all, by names':<20}{names.total():>7}{options.count * len(names):>9}{share:>8.1%}")


if __name__ == "__main__":
    main()
