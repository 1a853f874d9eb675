import { element } from "../dom";
import type { Link } from "../link";
import type { Panel } from "../panel";

export class NavigationLab implements Panel {
  readonly root = element("section");
  constructor(readonly link: Link) {}
  setVisible(isVisible: boolean): void { this.root.hidden = !isVisible; }
}
