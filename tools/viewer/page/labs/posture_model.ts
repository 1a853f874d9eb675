// What the posture lab asks of tools/labs, which runs the posture library's own code.
import type { Joint } from "../figure/figure";
import type { Link } from "../link";

export type Attitude = [affiliation: number, status: number];

export interface Person {
  /** A file in examples/postures/profiles. The sliders override it. */
  profile: string;
  sliders: Record<string, number>;
  attitude: Attitude;
}

export interface Case {
  title: string;
  caption: string;
  people: Person[];
}

export interface Showing {
  attitude: Attitude;
  dominant: string;
  types: { type: string; value: number }[];
  /** Degrees to the left of the partner. */
  heading: number;
  joints: Joint[];
}

export function askCases(link: Link): Promise<{ cases: Case[]; step_seconds: number }> {
  return link.ask("lab.posture.cases");
}

/** `time` is in seconds, and picks the mix of basic postures. At 0 it is the even one. */
export function askStep(
  link: Link, people: Person[], steps: number, time: number,
): Promise<{ people: Showing[]; loop_gain: number }> {
  return link.ask("lab.posture.step", { people, steps, time });
}
