import { element } from "../dom";
import type { Link, Status } from "../link";
import type { Panel } from "../panel";

export class Minds implements Panel {
  readonly root = element("section");
  constructor(readonly link: Link) {}
  setVisible(isVisible: boolean): void { this.root.hidden = !isVisible; }
  pick(agent: string): void { this.root.title = agent; }
  update(status: Status): void { this.root.id = status.state; }
}
