import { offer } from "../choices";
import { element } from "../dom";
import type { Partner } from "./mind";

/** Chooses whose messages to show. */
export class PartnerChooser {
  readonly root = element("select", { ariaLabel: "Partner" });

  constructor() {
    this.reset();
  }

  reset(): void {
    offer(this.root, [["", "Everyone"]], "");
  }

  show(partners: Partner[]): void {
    const chosen = this.root.value;
    const choices = new Map([["", "Everyone"]]);
    const livingFirst = partners.toSorted((one, other) => +one.isKilled - +other.isKilled);
    for (const { label, isKilled } of livingFirst)
      choices.set(label, isKilled ? `${label}, killed` : label);
    if (!choices.has(chosen)) choices.set(chosen, chosen);
    offer(this.root, [...choices], chosen);
  }
}
