// A line at the top of the page, which stays until it is dismissed or another project opens.
import { element, fill } from "../../viewer/page/dom";
import { button } from "./dialogs";

export class Notice {
  readonly root = element("div", { className: "banner", role: "status", ariaLabel: "Notice" });

  say(text: string): void {
    fill(this.root, element("span", {}, text), button("Dismiss", () => this.clear()));
  }

  clear(): void {
    fill(this.root);
  }
}
