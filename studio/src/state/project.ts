/** A piece of work. */

import type { LeftOut, Pair } from "../engine/protocol";
import type { Files } from "../files/files";

/** The scene and its files, at one step of undo. */
export interface Version {
  text: string;
  files: Files;
  leftOut: LeftOut[];
  /** How a guess differs from the artist's file. */
  warnings: string[];
  /** The art that the text was guessed from, until it is edited. */
  guessedFrom?: string[] | undefined;
}

/** What is exported of the scene. */
export interface Output {
  /** The size of exports, if not the scene's own. */
  frame: Pair | null;
  /** The length of the time line and of exports, if not the loop's own. */
  seconds: number | null;
}

/** What is said of a project, and is no part of its scene. */
export interface Details extends Output {
  name: string;
  /** A small picture, as a `data:` URL. */
  cover?: string;
}

export interface Project {
  id: string;
  /** The path of the scene file, which is not among the files. */
  scene: string;
  details: Details;
  version: Version;
  /** It changes with each save, so that two tabs notice each other. */
  stamp?: string;
}
