"""Stands for a language model: a local server with fixed answers, and OpenAI's chat interface."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# The seconds that it takes for each dish, and its answer.
ANSWERS = {"trout": (0.2, "Riesling."), "venison": (0.1, "Pinot noir"), "haggis": (5, "Syrah")}
OTHERWISE = (0.1, "That is an interesting question!")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = request["messages"][-1]["content"]
        seconds, answer = next((ANSWERS[dish] for dish in ANSWERS if dish in prompt), OTHERWISE)
        time.sleep(seconds)
        with suppress(ConnectionError):  # The client may have given up.
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": answer}}]}).encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def serving() -> Iterator[str]:
    """Gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1/chat/completions"
        finally:
            server.shutdown()
