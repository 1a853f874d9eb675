// Each artifact, with its properties and its observers.
import { element, fill } from "../dom";
import type { Artifact, ArtifactPart } from "../run/artifacts";
import type { Run } from "../run/run";
import { shortened, shortName, write } from "./text";

const MOST_ARTIFACTS = 50;
const MOST_PARTS = 12;
const LONGEST_TEXT = 200;

interface Card extends Artifact {
  properties: Parts;
  observers: Parts;
}

interface Parts {
  shown: string[];
  more: number;
}

function byArtifact(parts: Iterable<ArtifactPart>): Map<string, Parts> {
  const grouped = new Map<string, Parts>();
  for (const { artifact, text } of parts) {
    const group = grouped.get(artifact) ?? { shown: [], more: 0 };
    grouped.set(artifact, group);
    if (group.shown.length < MOST_PARTS) group.shown.push(text);
    else group.more++;
  }
  return grouped;
}

function code(text: string): HTMLElement {
  return element("code", {}, shortened(text, LONGEST_TEXT));
}

export class ArtifactBoard {
  readonly #tally = element("span");
  readonly #cards = element("div", { className: "cards" });
  readonly root = element("section", { className: "artifacts", ariaLabel: "Artifacts" },
    element("header", {}, element("h2", {}, "Artifacts"), this.#tally), this.#cards);
  #shown = "";

  constructor(private readonly run: Run, private readonly pick: (agent: string) => void) {}

  update(): void {
    const { artifacts, artifactProperties, artifactObservers } = this.run.floor;
    this.root.hidden = artifacts.size === 0;
    write(this.#tally, artifacts.size > MOST_ARTIFACTS
      ? `the first ${MOST_ARTIFACTS} of ${artifacts.size}` : "");
    const properties = byArtifact(artifactProperties.values());
    const observers = byArtifact(artifactObservers.values());
    const none = { shown: [], more: 0 };
    const cards = [...artifacts].slice(0, MOST_ARTIFACTS).map(([id, artifact]) => ({
      ...artifact, properties: properties.get(id) ?? none, observers: observers.get(id) ?? none,
    }));
    const key = JSON.stringify(cards);
    if (key === this.#shown) return;
    this.#shown = key;
    fill(this.#cards, ...cards.map((card) => this.#cardElement(card)));
  }

  #cardElement({ name, workspace, type, lastSignal, properties, observers }: Card): HTMLElement {
    const button = (agent: string): HTMLElement =>
      element("button", { onclick: () => this.pick(agent) }, shortName(agent, 40));
    return element("article", { ariaLabel: name },
      element("header", {}, element("b", {}, shortName(name, 80)),
        element("span", {}, shortened(`${type} in ${workspace}`, LONGEST_TEXT))),
      element("ul", {}, ...properties.shown.map((each) => element("li", {}, code(each))),
        properties.more > 0 && element("li", {}, `and ${properties.more} more`)),
      lastSignal !== undefined && element("p", {}, "last signal ", code(lastSignal)),
      element("p", { className: "observers" },
        observers.shown.length > 0 ? "observed by" : "nobody observes it",
        ...observers.shown.map(button), observers.more > 0 && `and ${observers.more} more`));
  }
}
