"""Plants that dry out, as an environment for conatus. docs/protocol.md defines the messages."""

import json
import sys
from typing import Any

DRIES_AFTER = {"basil": 60_000, "fern": 90_000, "mint": 200_000}  # Milliseconds.


def send(kind: str, **fields: Any) -> None:
    print(json.dumps({"type": kind, **fields}), flush=True)


def term(name: str, *arguments: Any) -> dict[str, Any]:
    return {"name": name, "arguments": arguments}


def act(number: int, action: dict[str, Any], pours_left: int) -> int:
    """Carries out an action, and gives how many pours the can then holds."""
    if action["name"] == "refill":
        send("succeed", id=number, after=20_000)
        return 2
    if action["name"] != "pour" or pours_left == 0:
        send("fail", id=number, reason=term("empty" if action["name"] == "pour" else "unknown"))
        return pours_left
    send("remove_percept", percept=term("dry", *action["arguments"]))
    send("succeed", id=number, after=5_000)
    return pours_left - 1


def main() -> None:
    pours_left = 2
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "stop":
            return
        if message["type"] == "start":
            send("ready", protocol=1, saves=True)
            for plant, delay in DRIES_AFTER.items():
                send("alarm", after=delay, tag=plant)
        elif message["type"] == "alarm":
            send("add_percept", percept=term("dry", term(message["tag"])))
        elif message["type"] == "act":
            pours_left = act(message["id"], message["action"], pours_left)
        elif message["type"] == "save":
            send("state", state=str(pours_left))
        elif message["type"] == "restore":
            pours_left = int(message["state"])
        send("done")


if __name__ == "__main__":
    main()
