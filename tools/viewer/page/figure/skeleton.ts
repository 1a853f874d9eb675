// The stock skeleton of agents/posture/repertoire.toml, with knees and ankles to walk and sit.
// As there, x is to the figure's left, y is up and z is forward.

export const hipHeight = 0.92;
export const thighLength = 0.44;
export const shinLength = 0.41;
export const ankleHeight = hipHeight - thighLength - shinLength;

/** Each joint's parent, and its offset from it. Parents come first. */
export const skeleton = {
  root: [null, [0, hipHeight, 0]],
  spine: ["root", [0, 0, 0]],
  head: ["spine", [0, 0.54, 0]],
  left_shoulder: ["spine", [0.19, 0.5, 0]],
  right_shoulder: ["spine", [-0.19, 0.5, 0]],
  left_elbow: ["left_shoulder", [0, -0.3, 0]],
  right_elbow: ["right_shoulder", [0, -0.3, 0]],
  left_hip: ["root", [0.09, 0, 0]],
  right_hip: ["root", [-0.09, 0, 0]],
  left_knee: ["left_hip", [0, -thighLength, 0]],
  right_knee: ["right_hip", [0, -thighLength, 0]],
  left_ankle: ["left_knee", [0, -shinLength, 0]],
  right_ankle: ["right_knee", [0, -shinLength, 0]],
} as const;

export type JointName = keyof typeof skeleton;

export const jointNames = Object.keys(skeleton) as JointName[];
export const sides = ["left", "right"] as const;
