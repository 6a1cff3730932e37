import type { Motion } from "./types.ts";

export type Theme = "light" | "dark";

/** Plain values on top of the automatic framing, fit for a link. */
export interface Camera {
  /** 1 shows the whole motion. */
  zoom?: number;
  /** Moves the picture right and up, in units of the stage's shorter side. */
  pan?: [number, number];
  /** Turns a 3D scene from its standard view, in radians: about the vertical, and upwards. */
  orbit?: [number, number];
  /** A body's name, or null for none. Left out, the scene decides. */
  follow?: string | null;
}

/** `trails` and `labels` are on by default. */
export interface Toggles {
  trails?: boolean;
  velocities?: boolean;
  forces?: boolean;
  frames?: boolean;
  labels?: boolean;
  scale?: boolean;
}

/**
 * Another motion of the same model. A twin is one of a crowd. A kept run is held in the picture whole. A ghost is
 * faint and grey, and the camera draws back as it strays.
 */
export interface Companion {
  motion: Motion;
  style: "ghost" | "twin" | "kept";
  /** A palette index; by default its place in the list, from 1. */
  color?: number;
  /** Written beside it. */
  label?: string;
}

/** A frame for the view to ride in. What is left out stays at rest. */
export interface ReferenceFrame {
  /** A body's name, "centre of mass", or a vector formula such as "(v*t, 0)". */
  origin?: string;
  /** A formula, anticlockwise and in radians, or the name of a rigid body whose axes the frame takes. */
  angle?: string;
  /** In space, the vector formula of the axis that `angle` turns about; z by default. */
  axis?: string;
}

/** The frames that a scene offers besides its bodies. */
export interface FrameChoices {
  /** The rigid bodies that turn. */
  turning: string[];
  centreOfMass: boolean;
}

/** An arrow over the scene, in the model's coordinates. A z that is left out is 0. */
export interface Arrow {
  at: number[];
  vector: number[];
  label: string;
  /** A palette index; -1 is its ink and -2 its grey. */
  color: number;
}

export interface DrawOptions {
  theme?: Theme;
  camera?: Camera;
  show?: Toggles;
  /** How much of the past a trail shows, in the scenario's time. By default 0.4 of the duration. */
  trailTime?: number;
  /** Up to 100. */
  companions?: Companion[];
  /** Written beside the motion itself, as a companion's is. */
  label?: string;
  /** Positions, trails and velocities are then as this frame sees them. Each companion rides in its own. */
  frame?: ReferenceFrame;
  /** A body to ring, as when it has the focus. */
  highlight?: string;
  /** A rigid body whose handle is drawn. */
  handle?: string;
  /** Multiplies the widths of lines and the sizes of marks and text: from 0.25 to 8. */
  magnify?: number;
  /** They share one scale. */
  arrows?: Arrow[];
  /** Lengths of the scene per unit of an arrow's vector. By default the longest takes a quarter of the stage. */
  arrowScale?: number;
  /** The size of vector that takes that quarter, so that the scale holds still as the arrows change. */
  longestArrow?: number;
}

export interface ImageOptions extends DrawOptions {
  /** In the image's own pixels. */
  width: number;
  height: number;
  /** Scales lines and text, as on a dense screen; 1 by default. */
  pixelRatio?: number;
}

/** Opaque RGBA rows from the top, as `new ImageData(data, width)` takes them. */
export interface Image {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** A body as last drawn, in CSS pixels from the stage's top left corner. */
export interface DrawnBody {
  name: string;
  color: number;
  x: number;
  y: number;
  radius: number;
  /** Where the handle is of a rigid body that can be turned. */
  handle?: { x: number; y: number };
}

/** The body is under the pointer when `direction · position = value` for both rows. */
export interface DragTarget {
  body: string;
  /** Along the screen's right, then its up. */
  rows: { direction: [number, number, number]; value: number }[];
}

export interface SceneDescription {
  dimensions: 2 | 3;
  /** A colour indexes the palette; -1 is its ink and -2 its grey. */
  bodies: { name: string; color: number }[];
  /** The colour of each column that belongs to a body. Its `_dot`, `_ddot` and momentum are included. */
  colors: Record<string, number>;
  /** The toggles that change something in this scene. */
  toggles: (keyof Toggles)[];
  follow: string | null;
}

/** A type of shape and its keys in a scenario, for building a form. */
export interface ShapeKind {
  type: string;
  fields: {
    key: string;
    kind: "point" | "points" | "formula" | "text" | "names" | "flag" | "color" | "layer";
    required: boolean;
    help: string;
  }[];
}

/** CSS colours. `series` is safe for colour-blind readers. */
export interface Palette {
  background: string;
  ink: string;
  grey: string;
  series: string[];
}

export interface StageOptions {
  /** By default WebGL where it can be had. */
  renderer?: "software";
}

/** A canvas that fills its container. It takes no input: listen on the container. */
export interface Stage {
  /** What drew the last frame; null before the first. */
  readonly renderer: "webgl" | "software" | null;
  /** In CSS pixels; the ratio is the screen's by default. It shows at the next `draw`. */
  resize(width: number, height: number, pixelRatio?: number): void;
  /** Draws time `t`, or `motion.reached` if that is earlier. Advance the motion first. */
  draw(motion: Motion, t: number, options?: DrawOptions): void;
  bodies(): DrawnBody[];
  /** The nearest body within `slack` CSS pixels (8 by default) of the point. */
  hitTest(x: number, y: number, slack?: number): DrawnBody | null;
  dragTarget(body: string, x: number, y: number): DragTarget | null;
  /**
   * Every start value of `motion`, with `body` as near the point as its constraints and contacts allow.
   * Null if the last frame did not show that body of this model.
   */
  dragStart(motion: Motion, body: string, x: number, y: number): Record<string, number> | null;
  /** The same, with the handle of `body` pointing this way from its centre. Null also if it has no handle. */
  turnStart(motion: Motion, body: string, right: number, down: number): Record<string, number> | null;
  /** While held, the framing stays as last drawn, so that the scene does not slide under a drag. */
  holdFraming(held: boolean): void;
  /** Gives up the WebGL context, as when off screen. The next `draw` takes a new one. */
  release(): void;
  /** Removes the canvas and frees its memory. */
  dispose(): void;
}

/** The part of the engine that draws. */
export interface Graphics {
  createStage(container: HTMLElement, options?: StageOptions): Stage;
  /** One frame at any size, with no stage. In Node it has no text. */
  renderImage(motion: Motion, t: number, options: ImageOptions): Image;
  describeScene(motion: Motion): SceneDescription;
  /** Null for a picture of states, which has no frames. Throws what drawing in `frame` would. */
  describeFrames(motion: Motion, frame?: ReferenceFrame): FrameChoices | null;
  palette(theme: Theme): Palette;
  shapeKinds(): ShapeKind[];
}
