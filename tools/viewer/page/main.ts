// Starts the page that conatus serves or exports.
import { HttpLink } from "./http_link";
import type { Recording } from "./run/replay";
import { showViewer } from "./viewer";

const given = document.getElementById("recording")?.textContent ?? "null";
showViewer(new HttpLink(), JSON.parse(given) as Recording | null);
