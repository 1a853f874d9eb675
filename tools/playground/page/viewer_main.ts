// Starts the viewer in its frame, once the playground gives it a link.
import type { Link } from "../../viewer/page/link";
import { showViewer } from "../../viewer/page/viewer";

declare global {
  interface Window {
    follow?: (link: Link) => void;
  }
}

window.follow = (link) => showViewer(link, null);
