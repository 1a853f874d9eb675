// Says in plain words what a step of a job waits for.
import type { Body, Floor } from "../run/floor";
import { assignments, latecomers, type Job, type Step, type StepType } from "../run/jobs";
import { listOf } from "../run/terms";
import { listed } from "./text";

function hasSkill({ properties }: Body, skill: string): boolean {
  return skill === "any" || listOf(properties?.get("skills")).includes(skill);
}

/** The skills that are left over when as many as possible have a worker of their own. */
function unmatched(skills: readonly string[], workers: Body[]): string[] {
  const given = new Map<Body, string>();
  const place = (skill: string, tried: Set<Body>): boolean => workers.some((worker) => {
    if (tried.has(worker) || !hasSkill(worker, skill)) return false;
    tried.add(worker);
    const old = given.get(worker);
    if (old !== undefined && !place(old, tried)) return false;
    given.set(worker, skill);
    return true;
  });
  return skills.filter((skill) => !place(skill, new Set()));
}

/** For one moment of a run. */
export class Waits {
  readonly #free: Body[];

  constructor(private readonly floor: Floor) {
    const assigned = assignments(floor);
    this.#free = [...floor.bodies.values()]
      .filter(({ name, work, isAway }) => !assigned.has(name) && !work && !isAway);
  }

  /** Empty if it waits for nothing. */
  of(job: Job, type: StepType, step: Step): string {
    if (step.stage === "assigned") return this.#forCrew(step);
    if (step.stage === "later") {
      const earlier = type.after.filter((name) => job.steps.get(name)?.stage !== "done");
      return earlier.length > 0 ? `after ${listed(earlier)}` : "";
    }
    if (step.stage !== "ready") return "";
    const stock = type.lacks.length > 0 ? [`stock of ${listed(type.lacks)}`] : [];
    const needs = [...stock, ...this.#forSite(job, type), ...this.#forSkills(type)];
    return needs.length > 0 ? `waits for ${needs.join(", and for ")}` : "nobody has taken it yet";
  }

  #forCrew(step: Step): string {
    const coming = latecomers(this.floor, step);
    const there = step.crew.filter((name) => !coming.includes(name));
    const to = step.site === undefined ? "" : ` to ${step.site}`;
    return [
      coming.length > 0 && `${listed(coming)} ${coming.length > 1 ? "are" : "is"} on the way${to}`,
      there.length > 0 && `${listed(there)} ${there.length > 1 ? "are" : "is"} waiting there`,
    ].filter(Boolean).join("; ");
  }

  #forSite({ client }: Job, { site }: StepType): string[] {
    const wanted = site === "client" ? client : site;
    const users = [];
    for (const { name, kind, root } of this.floor.things.values()) {
      if (name !== wanted && kind !== wanted && root !== wanted) continue;
      const user = this.floor.machines.get(name)?.user;
      if (user === undefined) return [];
      users.push({ name, user });
    }
    const [first] = users;
    if (!first) return [];
    if (users.length === 1) return [`${first.name}, which ${first.user} has`];
    return [`a free ${site} (${listed(users.map(({ name, user }) => `${user} has ${name}`))})`];
  }

  #forSkills({ skills }: StepType): string[] {
    return [...new Set(unmatched(skills, this.#free))]
      .map((skill) => (skill === "any" ? "a free worker" : `a free worker with skill ${skill}`));
  }
}
