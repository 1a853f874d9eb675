// Each open job, with the progress of its steps and what they wait for.
import { element, fill } from "../dom";
import type { Floor } from "../run/floor";
import { progressOf, type Job, type Step } from "../run/jobs";
import type { Run } from "../run/run";
import { duration, listed, shortened, write } from "./text";
import { Waits } from "./waits";

const MOST_JOBS = 20;
const MOST_STEPS = 10;
const UNBEGUN: Step = { stage: "later", crew: [] };

interface StepRow {
  name: string;
  stage: string;
  progress: number;
  words: string;
}

interface Card {
  title: string;
  timing: string;
  isLate: boolean;
  steps: StepRow[];
  /** The steps that are left out. */
  more: number;
}

function progressOfStep(floor: Floor, { stage, crew }: Step, time: number): number {
  const work = stage === "running" ? floor.bodies.get(crew[0] ?? "")?.work : undefined;
  return work ? Number(progressOf(work, time).toFixed(2)) : Number(stage === "done");
}

function crewAtWork({ stage, crew, site }: Step): string {
  return stage === "running" && site !== undefined ? `${listed(crew)} at ${site}` : listed(crew);
}

function cardOf(floor: Floor, job: Job, waits: Waits, time: number): Card {
  const { number, kind, client, posted, due } = job;
  const types = floor.stepTypes.get(kind) ?? [];
  // Of a long job, it shows the part that is under way.
  const current = types.findIndex(({ name }) => job.steps.get(name)?.stage !== "done");
  const first = Math.max(0, Math.min(current, types.length - MOST_STEPS));
  const steps = types.slice(first, first + MOST_STEPS).map((type) => {
    const step = job.steps.get(type.name) ?? UNBEGUN;
    return {
      name: shortened(type.name, 40), stage: step.stage,
      progress: progressOfStep(floor, step, time),
      words: shortened(waits.of(job, type, step) || crewAtWork(step), 200),
    };
  });
  const isLate = due !== undefined && time > due;
  const deadline = due === undefined ? ""
    : isLate ? ` · ${duration(time - due)} late` : ` · due in ${duration(due - time)}`;
  return {
    title: shortened(`${kind} ${number}${client === undefined ? "" : ` for ${client}`}`, 80),
    timing: `${duration(time - posted)} old${deadline}`,
    isLate, steps, more: types.length - steps.length,
  };
}

function stepRow({ name, stage, progress, words }: StepRow): HTMLElement {
  const row = element("tr", {},
    element("th", { scope: "row" }, name),
    element("td", {}, element("progress", { value: progress }), stage),
    element("td", {}, words));
  row.dataset.stage = stage;
  return row;
}

function cardElement({ title, timing, isLate, steps, more }: Card): HTMLElement {
  return element("article", { className: isLate ? "late" : "", ariaLabel: title },
    element("header", {}, element("b", {}, title), element("span", {}, timing)),
    element("table", {}, ...steps.map(stepRow)),
    more > 0 && element("p", {}, `and ${more} more steps`));
}

export class JobBoard {
  readonly #tally = element("span");
  readonly #cards = element("div", { className: "cards" });
  readonly root = element("section", { className: "jobs", ariaLabel: "Jobs" },
    element("header", {}, element("h2", {}, "Jobs"), this.#tally), this.#cards);
  #shown = "";

  constructor(private readonly run: Run) {}

  update(): void {
    const { floor, time } = this.run;
    this.root.hidden = floor.stepTypes.size === 0;
    if (this.root.hidden) return;
    const jobs = [...floor.jobs.values()].sort((one, other) => other.priority - one.priority);
    const late = jobs.filter(({ due = Infinity }) => time > due).length;
    write(this.#tally, `${jobs.length || "none"} open${late > 0 ? `, ${late} late` : ""}`);

    const waits = new Waits(floor);
    const cards = jobs.slice(0, MOST_JOBS).map((job) => cardOf(floor, job, waits, time));
    const more = jobs.length - cards.length;
    const key = JSON.stringify([cards, more]);
    if (key === this.#shown) return;
    this.#shown = key;
    fill(this.#cards, ...cards.map(cardElement),
      more > 0 && element("p", {}, `and ${more} more jobs`));
  }
}
