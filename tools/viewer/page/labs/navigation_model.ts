// What the navigation lab asks of tools/labs, which runs the navigation library's own code.
// The target is at the origin with heading 0. Units are metres and degrees.
import type { Link } from "../link";

export type Pose = [x: number, y: number, heading: number];
/** An approach's last frame has the action "none". */
export type Frame = [...Pose, action: string];

export interface Rules {
  step_seconds: number;
  goal: number;
  arrival_bearing: number;
  intrusion: number;
  most_rounds: number;
  most_frames: number;
  largest_file: number;
}

export interface Walk {
  frames: Frame[];
  arrived: boolean;
  distance: number;
  /** The turn to the left that would face the target. */
  facing_error: number;
}

export interface Run {
  frames: Frame[];
  arrived: boolean;
  intruded: boolean;
}

export interface Trained {
  clone: number;
  samples: number;
  goal: number;
  /** From the evaluation's starts, with only enough frames to draw them. */
  runs: Run[];
}

/** A square of `side` cells each way around the target, in rows of rising y. */
export interface ActionMap {
  cell: number;
  side: number;
  actions: string[];
}

export function lastPose(frames: Frame[]): Pose {
  const [x = 0, y = 0, heading = 0] = frames.at(-1) ?? [];
  return [x, y, heading];
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`cannot read ${file.name}`));
    reader.readAsDataURL(file);
  });
}

export class NavigationModel {
  constructor(readonly link: Link) {}

  rules(): Promise<Rules> {
    return this.link.ask("lab.navigation.rules");
  }

  walk(pose: Pose, actions: string[]): Promise<Walk> {
    return this.link.ask("lab.navigation.walk", { pose, actions });
  }

  /** The bytes go as they are, since the library knows their encodings. */
  async read(file: File): Promise<Frame[][]> {
    return this.link.ask("lab.navigation.read", { name: file.name, base64: await base64Of(file) });
  }

  train(approaches: Frame[][], rounds: number): Promise<Trained> {
    return this.link.ask("lab.navigation.train", { approaches, rounds });
  }

  run(clone: number, pose: Pose): Promise<Run> {
    return this.link.ask("lab.navigation.run", { clone, pose });
  }

  /** The first action of a clone that stands `turned` to the left of facing the target. */
  map(clone: number, turned: number): Promise<ActionMap> {
    return this.link.ask("lab.navigation.map", { clone, turned });
  }
}
