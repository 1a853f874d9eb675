// What the records of artifacts do to the floor. Each part is in a flat map, so a copy is cheap.
import type { Floor } from "./floor";
import type { Entry } from "./records";
import { wordsOf } from "./terms";

export interface Artifact {
  readonly name: string;
  readonly workspace: string;
  readonly type: string;
  readonly lastSignal?: string;
}

/** A property, or an observer's name. */
export interface ArtifactPart {
  readonly artifact: string;
  readonly text: string;
}

function setPart(
  parts: Map<string, ArtifactPart>, artifact: unknown, key: unknown, text: unknown,
): void {
  const owner = wordsOf(artifact);
  if (text === undefined) parts.delete(`${owner}\n${wordsOf(key)}`);
  else parts.set(`${owner}\n${wordsOf(key)}`, { artifact: owner, text: wordsOf(text) });
}

export function noteArtifact(floor: Floor, { id, name, workspace, type }: Entry): void {
  if (name !== undefined) {
    floor.artifacts.set(wordsOf(id),
      { name: wordsOf(name), workspace: wordsOf(workspace), type: wordsOf(type) });
    return;
  }
  floor.artifacts.delete(wordsOf(id));
  for (const [key, { artifact }] of floor.artifactProperties)
    if (artifact === wordsOf(id)) floor.artifactProperties.delete(key);
}

export function noteProperty(floor: Floor, { artifact, id, property }: Entry): void {
  setPart(floor.artifactProperties, artifact, id, property);
}

export function noteObserver(floor: Floor, { artifact, observer, holds }: Entry): void {
  setPart(floor.artifactObservers, artifact, observer, holds === true ? observer : undefined);
}

export function noteSignal(floor: Floor, { artifact, signal }: Entry): void {
  const known = floor.artifacts.get(wordsOf(artifact));
  if (known) floor.artifacts.set(wordsOf(artifact), { ...known, lastSignal: wordsOf(signal) });
}
