"""The differences that docs/jason.md describes, and how to recognise each.

An allowance excuses particular lines, and all the others must still agree.
"""

import re
from collections.abc import Callable
from itertools import groupby

from projects import CRASH

VARIABLE = re.compile(r"(?<![\w\"])(?:_\d*[XYZ]?\d*|[XYZ]\d*)(?:_\d+[XYZ]?\d*)*\b")
ERROR = re.compile(r"error (\w+)")

# Each is given a probe's source, and what Jason and conatus printed for it without its label.
Allowance = Callable[[str, list[str], list[str]], bool]


def error_of(lines: list[str]) -> str | None:
    found = ERROR.fullmatch(lines[0]) if len(lines) == 1 else None
    return found[1] if found else None


def java_exception(_source: str, jason: list[str], conatus: list[str]) -> bool:
    return error_of(jason) == "unknown" and \
        error_of(conatus) in ("wrong_arguments", "internal_action")


def wrong_type(source: str, jason: list[str], conatus: list[str]) -> bool:
    """Both fail a call that was given an argument of the wrong type on purpose."""
    kinds = {"wrong_arguments", "internal_action", "ia_failed"}
    return source.startswith("spoiled") and {error_of(jason), error_of(conatus)} <= kinds


def takes_more(source: str, jason: list[str], conatus: list[str]) -> bool:
    call = re.search(r'\.copy_term\([-\d"]|\.sublist\([^"]*,"[^"]*"\)', source)
    return bool(call) and (error_of(jason) in ("unknown", "wrong_arguments") or jason == ["end"]) \
        and error_of(conatus) is None


def odd_range(source: str, jason: list[str], conatus: list[str]) -> bool:
    """It runs backwards, or past the end of the string."""
    call = re.search(r'\.delete\((\d),(\d),"([^"]*)",X\)', source)
    if call is None or jason[1:] != conatus[1:]:
        return False
    first, end, text = int(call[1]), int(call[2]), call[3]
    if first > end:
        return (jason[0], conatus[0]) == (text[:first] + text[end:], text)
    return end > len(text) and (jason[0], conatus[0]) == (text, text[:first])


def cyclic_term(_source: str, jason: list[str], conatus: list[str]) -> bool:
    """Jason prints one as ...f(X)/X."""
    return re.search(r"\.\.\..*/_", jason[0]) is not None and \
        conatus in (["end"], ["error constraint_failed"], ["error test_goal_failed"])


PROBES: dict[str, Allowance] = {
    "a Java exception is error(unknown)": java_exception,
    "the kind of error for a wrong type": wrong_type,
    "an action takes more": takes_more,
    ".delete of a range that a string does not have": odd_range,
    "X = f(X)": cyclic_term,
}


def by_label(lines: list[str]) -> dict[str, list[str]]:
    return {label: [line.partition(" ")[2] for line in group]
            for label, group in groupby(lines, lambda line: line.partition(" ")[0])}


def explain_probes(source: str, jason: list[str], conatus: list[str]) -> set[str] | None:
    theirs, ours = by_label(jason), by_label(conatus)
    if list(theirs) != list(ours):
        return None
    reasons = set()
    for label in (label for label in ours if theirs[label] != ours[label]):
        probe = re.search(rf"^\+!try\(({label}\) <- .*)", source, re.MULTILINE)
        reason = next((name for name, allows in PROBES.items()
                       if probe and allows(probe[1], theirs[label], ours[label])), None)
        if reason is None:
            return None
        reasons.add(reason)
    return reasons


def without_own_annotations(source: str, jason: list[str], conatus: list[str]) -> list[str]:
    """Of the lines that show the answer to an askOne with annotations."""
    marks = re.findall(r'askOne,[^;]*\],Z\d+\); \.print\("> (\d+)"', source)
    return [theirs if ours.partition(" ")[0] in marks and theirs.partition("[")[0] ==
            ours.partition("[")[0] else ours for theirs, ours in zip(jason, conatus)] \
        + conatus[len(jason):]


def with_atomic_errors(source: str, jason: list[str], conatus: list[str]) -> list[str]:
    if "[atomic]" not in source or "?t(" not in source:
        return conatus
    return [theirs if theirs == ours.replace("no_applicable", "no_relevant") else ours
            for theirs, ours in zip(jason, conatus)] + conatus[len(jason):]


def explain(source: str, jason: list[str], conatus: list[str]) -> set[str] | None:
    """The documented differences that account for the two outputs, or None if they do not."""
    reasons = set()
    theirs, ours = ([VARIABLE.sub("_", line) for line in lines] for lines in (jason, conatus))
    if any(a != b and c == d for a, b, c, d in zip(jason, conatus, theirs, ours)):
        reasons.add("names of unbound variables")
    if (named := [re.sub(r"suspended-\d+", "suspend_ia", line) for line in theirs]) != theirs:
        reasons.add("the reason of a suspended goal whose wait is over")
        theirs = named
    if CRASH in theirs:
        reasons.add("all that follows a crash of .fail_goal")
        theirs, ours = theirs[:theirs.index(CRASH)], ours[:theirs.index(CRASH)]
    if (plain := without_own_annotations(source, theirs, ours)) != ours:
        reasons.add("annotations in the answer to askOne")
        ours = plain
    if (renamed := with_atomic_errors(source, theirs, ours)) != ours:
        reasons.add("no_relevant in an atomic intention")
        ours = renamed
    if re.search(r"\^!\w+\[state.*\.(fail|succeed)_goal", source, re.DOTALL) and \
            "finished" not in theirs and "finished" in ours:
        reasons.add("the end of a goal that was cut short with another")
        ours = [line for line in ours if line != "finished"]
    if theirs == ours:
        return reasons
    if marks := re.findall(r'^  \{ \+p\(Y\) <- \.print\("> (\d+)', source, re.MULTILINE):
        jason, conatus = (sorted(line for line in lines if line.split()[0] not in marks)
                          for lines in (theirs, ours))
        return reasons | {"when a sub-plan reacts to a belief"} if jason == conatus else None
    more = explain_probes(source, theirs, ours)
    return None if not more else reasons | more
