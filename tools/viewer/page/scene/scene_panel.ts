import { element } from "../dom";
import type { Panel } from "../panel";
import type { Run } from "../run/run";

export class ScenePanel implements Panel {
  readonly root = element("section");
  constructor(readonly run: Run, readonly inspect?: (agent: string) => void) {}
  setVisible(isVisible: boolean): void { this.root.hidden = !isVisible; }
}
