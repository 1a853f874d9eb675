// Two people who answer each other's posture, and the sliders that make them who they are.
import { element, fill } from "../dom";
import type { Link } from "../link";
import type { Panel } from "../panel";
import { nameOf, PostureCard } from "./posture_card";
import { askCases, askStep, type Case, type Person } from "./posture_model";
import { PosturePair } from "./posture_pair";
import { Store } from "./store";
import { button, Check, note, Problem, row } from "./widgets";

const colours = ["#5aa2e8", "#ee8455"];
const ownCaption = "A pair of your own. Each answers what the other shows.";
/** The published values are those after this many. */
const settlingSteps = 600;
/** Then the shifts of posture repeat. */
const longestSeconds = 86_400;
const patienceMilliseconds = 5000;
const retryMilliseconds = 1000;

const pause = (milliseconds: number): Promise<void> =>
  new Promise((resume) => setTimeout(resume, milliseconds));

/** A request on a connection that has silently broken would never end. */
function inTime<Answer>(request: Promise<Answer>): Promise<Answer> {
  const lateness = pause(patienceMilliseconds).then(() => {
    throw new Error("conatus does not answer");
  });
  return Promise.race([request, lateness]);
}

export class PostureLab implements Panel {
  readonly root = element("section", { className: "lab posture-lab" });

  readonly #link: Link;
  readonly #pair = new PosturePair(colours);
  readonly #cards = colours.map((colour) => new PostureCard(colour, () => this.#leaveCase()));
  readonly #presets = row();
  /** The user's own pairs, each under the title of the case that it began as. */
  readonly #own = new Store<{ people: Person[]; isShown: boolean }>("pairs 1");
  readonly #ownButtons = new Map<string, HTMLButtonElement>();
  readonly #caption = element("p", { className: "lab-caption" });
  readonly #loopGain = note();
  readonly #shifts = new Check(["Shift between postures of the same meaning"]);
  readonly #problem = new Problem();

  #title = "";
  #people: Person[] = [];
  #stepSeconds = 0;
  #seconds = 0;
  #steppedTo = 0;
  #mustSettle = false;
  #isVisible = false;
  #isRunning = false;

  constructor(link: Link) {
    this.#link = link;
    const settle = button("Skip a minute", () => (this.#mustSettle = true));
    const view = element("div", { className: "lab-view" }, this.#pair.stage.root,
      element("div", { className: "lab-top" }, this.#presets, this.#caption, this.#problem.root),
      element("div", { className: "lab-bottom" }, row(settle, this.#shifts.root), this.#loopGain));
    fill(this.root, this.#cards[0]?.root, view, this.#cards[1]?.root);
  }

  setVisible(isVisible: boolean): void {
    this.root.hidden = !isVisible;
    this.#isVisible = isVisible;
    this.#pair.stage.setVisible(isVisible);
    if (isVisible && !this.#isRunning) void this.#run();
  }

  /** It goes on after a failure, since the connection may come back, or the pair be changed. */
  async #run(): Promise<void> {
    this.#isRunning = true;
    this.#steppedTo = performance.now();
    for (let hasFailed = false; this.#isVisible;) {
      try {
        await this.#catchUp();
        if (hasFailed) this.#problem.clear();
        hasFailed = false;
      } catch (error) {
        this.#problem.root.textContent = `${(error as Error).message}. The lab keeps trying.`;
        hasFailed = true;
        await pause(retryMilliseconds);
      }
      // This never comes while the browser's tab is in the background.
      await new Promise(requestAnimationFrame);
    }
    this.#isRunning = false;
  }

  /** Takes the steps that are due, and waits for the next. */
  async #catchUp(): Promise<void> {
    if (this.#people.length === 0) await this.#offerCases();
    const period = 1000 * this.#stepSeconds;
    const due = Math.max(0, Math.floor((performance.now() - this.#steppedTo) / period));
    this.#steppedTo += due * period;
    const steps = this.#mustSettle ? settlingSteps : Math.min(due, settlingSteps);
    this.#mustSettle = false;
    await this.#step(steps);
    await pause(this.#steppedTo + period - performance.now() + 1);
  }

  async #step(steps: number): Promise<void> {
    const people = this.#people;
    this.#seconds = (this.#seconds + steps * this.#stepSeconds) % longestSeconds;
    const time = this.#shifts.input.checked ? this.#seconds : 0;
    const answer = await inTime(askStep(this.#link, people, steps, time));
    if (people !== this.#people) return;
    for (const [side, person] of people.entries()) {
      const showing = answer.people[side];
      if (!showing) continue;
      person.attitude = showing.attitude;
      this.#cards[side]?.show(showing);
    }
    this.#pair.show(answer.people);
    const outlook = answer.loop_gain < 1 ? "they have one resting point" : "they may not settle";
    this.#loopGain.textContent = `Loop gain ${answer.loop_gain.toFixed(2)}: ${outlook}`;
  }

  async #offerCases(): Promise<void> {
    const { cases, step_seconds } = await inTime(askCases(this.#link));
    this.#stepSeconds = step_seconds;
    const buttons = cases.map((each) => {
      const made = button(each.title, () => this.#begin(each, made));
      return made;
    });
    fill(this.#presets, ...buttons);
    const pairs = this.#own.entries();
    for (const [title, { people }] of pairs) this.#offerOwn(title, people);
    const [shown = ""] = pairs.find(([, { isShown }]) => isShown) ?? [];
    (this.#ownButtons.get(shown) ?? buttons[0])?.click();
  }

  #offerOwn(title: string, people: Person[]): HTMLElement {
    const names = people.map(({ profile }) => nameOf(profile)).join(" and ");
    const made = this.#ownButtons.get(title) ??
      this.#presets.appendChild(button(`Your ${names}`, () => undefined));
    made.onclick = () => this.#begin({ title, caption: ownCaption, people }, made);
    this.#ownButtons.set(title, made);
    return made;
  }

  #begin({ title, caption, people }: Case, pressed: HTMLElement): void {
    this.#title = title;
    this.#people = structuredClone(people);
    this.#seconds = 0;
    this.#people.forEach((person, side) => this.#cards[side]?.edit(person));
    this.#announce(caption, pressed);
    for (const [key, pair] of this.#own.entries())
      this.#own.put(key, { ...pair, isShown: this.#ownButtons.get(key) === pressed });
  }

  #leaveCase(): void {
    const people = this.#people.map(({ profile, sliders }): Person =>
      ({ profile, sliders: { ...sliders }, attitude: [0, 0] }));
    this.#announce(ownCaption, this.#offerOwn(this.#title, people));
    if (!this.#own.put(this.#title, { people, isShown: true }))
      this.#problem.root.textContent = "This browser cannot keep your pair once the page closes.";
  }

  #announce(caption: string, pressed: HTMLElement): void {
    this.#caption.textContent = caption;
    for (const each of this.#presets.children) each.ariaPressed = `${each === pressed}`;
  }
}
