// The jobs that are open, and what the facts about them do to the floor.
import type { Floor } from "./floor";
import { listOf, numberOf, structureOf, textOf, type Term } from "./terms";

export interface StepType {
  readonly name: string;
  /** One for each member of the crew. */
  readonly skills: readonly string[];
  /** A class, an object, `client` or `none`. */
  readonly site: string;
  readonly after: readonly string[];
  /** The classes of product that it takes from stock, and of which there are too few now. */
  readonly lacks: readonly string[];
}

export interface Step {
  readonly stage: string;
  readonly crew: readonly string[];
  readonly site?: string;
}

export interface Job {
  readonly number: string;
  readonly kind: string;
  readonly client?: string;
  readonly priority: number;
  readonly posted: number;
  readonly due?: number;
  readonly steps: ReadonlyMap<string, Step>;
}

const namesOf = (list: Term | undefined): string[] => (listOf(list) as Term[]).map(textOf);

export function addStepType(floor: Floor, [kind, name, skills, site, after]: Term[]): void {
  const type = {
    name: textOf(name), skills: namesOf(skills), site: textOf(site), after: namesOf(after),
    lacks: [],
  };
  floor.stepTypes.set(textOf(kind), [...(floor.stepTypes.get(textOf(kind)) ?? []), type]);
}

export function setShortage(floor: Floor, [kind, name, classes]: Term[], holds: boolean): void {
  const lacks = holds ? namesOf(classes) : [];
  const types = floor.stepTypes.get(textOf(kind));
  if (!types) return;
  floor.stepTypes.set(textOf(kind),
    types.map((type) => (type.name === textOf(name) ? { ...type, lacks } : type)));
}

export function postJob(floor: Floor, [job, priority, due]: Term[], time: number): void {
  const [number, kind, client] = structureOf(job)?.terms.map(textOf) ?? [];
  if (number === undefined || kind === undefined) return;
  floor.jobs.set(textOf(job), {
    number, kind, client: client === "none" ? undefined : client,
    priority: numberOf(priority) ?? 0, posted: time, due: numberOf(due), steps: new Map(),
  });
}

/** Nothing takes a crew back, so it goes when its step is ready again. */
export function setStage(floor: Floor, [job, name, term]: Term[]): void {
  const stage = textOf(term);
  const released = stage === "ready" && { crew: [], site: undefined };
  changeStep(floor, job, name, { stage, ...released });
}

export function assignCrew(floor: Floor, [step, workers, site]: Term[]): void {
  const [job, name] = structureOf(step)?.terms ?? [];
  const crew = namesOf(workers);
  changeStep(floor, job, name, { crew, site: site === "here" ? undefined : textOf(site) });
}

function changeStep(
  floor: Floor, term: Term | undefined, name: Term | undefined, changes: Partial<Step>,
): void {
  const job = floor.jobs.get(textOf(term));
  if (!job) return;
  const step = { stage: "later", crew: [], ...job.steps.get(textOf(name)), ...changes };
  floor.jobs.set(textOf(term), { ...job, steps: new Map(job.steps).set(textOf(name), step) });
}

/** By name, the step that each worker is on its way to, waits at or does. */
export function assignments(floor: Floor): Map<string, Step> {
  const found = new Map<string, Step>();
  for (const { steps } of floor.jobs.values()) {
    for (const step of steps.values())
      if (step.stage !== "done") for (const worker of step.crew) found.set(worker, step);
  }
  return found;
}

/** Those of an assigned step's crew who are not yet waiting at its site. */
export function latecomers(floor: Floor, { crew }: Step): string[] {
  return crew.filter((name) => !isWaiting(floor.bodies.get(name)?.work));
}

export interface Work {
  readonly activity: string;
  readonly start: number;
  /** Undefined if nobody knows when it will end. */
  readonly seconds?: number;
}

/** For the rest of its crew. */
export function isWaiting(work: Work | undefined): boolean {
  return work?.activity === "wait" && work.seconds === undefined;
}

/** From 0 to 1. */
export function progressOf({ start, seconds }: Work, time: number): number {
  return seconds ? Math.max(0, Math.min(1, (time - start) / seconds)) : 0;
}
