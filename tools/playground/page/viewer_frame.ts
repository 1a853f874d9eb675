// The viewer of `conatus run --view`. Each run has a new frame, so nothing of the last one stays.
import { element, fill } from "../../viewer/page/dom";
import type { Link } from "../../viewer/page/link";

export class ViewerFrame {
  readonly root = element("section", { className: "viewer pane", ariaLabel: "Viewer" });

  /** Gives what connects the viewer to a run, unless the frame could not be loaded. */
  open(tab: "scene" | "minds"): Promise<((link: Link) => void) | undefined> {
    const frame = element("iframe", { title: "Viewer", src: `playground/viewer.html#${tab}` });
    fill(this.root, frame);
    return new Promise((resolve) => {
      frame.onload = () => resolve(frame.contentDocument?.defaultView?.follow);
    });
  }

  close(): void {
    fill(this.root);
  }
}
