"""An agent consults a language model, and its answers can be recorded and replayed."""

import argparse
import asyncio
import json
import os
import urllib.request
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from pathlib import Path

import conatus
import mock_model

# Takes a prompt and a timeout in seconds.
Ask = Callable[[str, float], Awaitable[str]]
# For each prompt, how each asking of it ended: with an `answer`, a `timeout` or an `error`.
Recording = dict[str, list[dict[str, str]]]


def model_at(url: str, name: str) -> Ask:
    def post(prompt: str, seconds: float) -> str:
        body = {"model": name, "messages": [{"role": "user", "content": prompt}]}
        request = urllib.request.Request(url, json.dumps(body).encode(),
                                         {"Content-Type": "application/json"})
        if key := os.environ.get("MODEL_API_KEY"):
            request.add_unredirected_header("Authorization", f"Bearer {key}")
        with urllib.request.urlopen(request, timeout=seconds) as response:
            return str(json.load(response)["choices"][0]["message"]["content"])

    return lambda prompt, seconds: asyncio.wait_for(asyncio.to_thread(post, prompt, seconds),
                                                    seconds)


def recorded(ask: Ask, recording: Recording) -> Ask:
    async def ask_and_record(prompt: str, seconds: float) -> str:
        outcome: dict[str, str] = {}
        recording[prompt].append(outcome)  # In the order of asking, which every run repeats.
        try:
            outcome["answer"] = await ask(prompt, seconds)
        except Exception as error:
            is_late = isinstance(error, TimeoutError | asyncio.TimeoutError)
            outcome["timeout" if is_late else "error"] = str(error)
            raise
        return outcome["answer"]

    return ask_and_record


def replayed(recording: Recording) -> Ask:
    async def replay(prompt: str, seconds: float) -> str:
        if not recording.get(prompt):
            # This ends the run. A failure plan would hide that it is no longer the recorded one.
            raise SystemExit(f"the recording has no answer to: {prompt}")
        match recording[prompt].pop(0):
            case {"answer": answer}:
                return answer
            case {"timeout": message}:
                raise TimeoutError(message)
            case other:
                raise OSError(other.get("error"))

    return replay


def serve_tables(ask: Ask) -> None:
    # On the virtual clock, answers reach agents in the order of the questions.
    with conatus.System(clock="virtual", seed=1) as system:

        @system.action("llm.ask(+Prompt, +Milliseconds, -Answer)")
        async def ask_model(prompt: str, milliseconds: float) -> str:
            """Answer is the model's, in lower case. Fails with error(timeout) if it is late."""
            return (await ask(prompt, milliseconds / 1000)).strip(" .\n").lower()

        system.add_agent("sommelier", Path(__file__).with_name("sommelier.asl"))
        system.run()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", help="a server's /v1/chat/completions; by default a local mock")
    parser.add_argument("--model", default="mock", help="the model's name on that server")
    files = parser.add_mutually_exclusive_group()
    files.add_argument("--record", type=Path, metavar="FILE", help="keep the answers, as JSON")
    files.add_argument("--replay", type=Path, metavar="FILE", help="take them from there")
    flags = parser.parse_args()
    if flags.replay:
        return serve_tables(replayed(json.loads(flags.replay.read_text(encoding="utf-8"))))
    if flags.record and flags.record.exists():
        parser.error(f"{flags.record} exists, and its answers would be lost")
    recording: Recording = defaultdict(list)
    with ExitStack() as stack:
        if flags.record:
            file = stack.enter_context(flags.record.open("w", encoding="utf-8"))
            stack.callback(json.dump, recording, file, indent=1)
        url = flags.url or stack.enter_context(mock_model.serving())
        serve_tables(recorded(model_at(url, flags.model), recording))


if __name__ == "__main__":
    main()
