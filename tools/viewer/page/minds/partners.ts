import { element, fill } from "../dom";
import type { Partner } from "./mind";

/** Chooses whose messages to show. */
export class PartnerChooser {
  readonly root = element("select", { ariaLabel: "Partner" });
  #shown = "";

  constructor() {
    this.reset();
  }

  reset(): void {
    this.root.value = "";
    this.show([]);
  }

  show(partners: Partner[]): void {
    const chosen = this.root.value;
    const key = JSON.stringify([partners, chosen]);
    // Changing the options would close the list under the pointer.
    if (key === this.#shown || this.root.matches(":is(:open)")) return;
    this.#shown = key;
    const option = (label: string): HTMLElement =>
      new Option(label || "Everyone", label, false, label === chosen);
    const labels = (areKilled: boolean): string[] =>
      partners.filter(({ isKilled }) => isKilled === areKilled).map(({ label }) => label);
    const killed = labels(true);
    const others = new Set(["", ...labels(false), killed.includes(chosen) ? "" : chosen]);
    fill(this.root, ...[...others].map(option),
      killed.length > 0 && element("optgroup", { label: "Killed" }, ...killed.map(option)));
  }
}
