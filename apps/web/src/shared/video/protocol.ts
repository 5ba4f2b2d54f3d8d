// The calls of apps/web/engine/video_calls.cpp, and the messages of the worker that decodes.
import type { Nothing, WithBytes } from '../engine/protocol';
import type { GameFigures, MoveReview, Standing } from '../engine/results';

/** What a video's header says of all its pictures. */
export interface Look {
  /** It shows (x, y) at (ax + cy, bx + dy). */
  matrix: [a: number, b: number, c: number, d: number];
  planesAreRgb: boolean;
}

/** How the pixels that come with a call are laid out. */
export interface Shape extends Partial<Look> {
  format: VideoPixelFormat;
  width: number;
  height: number;
  fullRange: boolean;
}

/** As shares of the picture. */
export type Place = [x: number, y: number, width: number, height: number];

/** A stretch, in seconds, where a game was on screen but was not read. */
export interface Unread {
  player: number;
  from: number;
  to: number;
  reason: string;
}

export interface VideoGames {
  /** A .games file. */
  bytes: Uint8Array;
  /** Each names the file. One says so if the reading was stopped, or met damage. */
  warnings: string[];
  unread: Unread[];
}

/** What a screenshot shows of one player's game. */
export interface FieldInPicture {
  /** The stack without the falling piece: 200 characters 0 or 1, row by row from the top. */
  board: string;
  piece?: string;
  next?: string;
  level?: number;
  lines?: number;
  /** The rows that were being cleared. The rest is the position after that. */
  cleared: number;
}

/** A live game's figures, and its moves from the first whose review is new. */
export interface Graded extends GameFigures {
  first: number;
  moves: MoveReview[];
}

/** Live games that are over. Each is a .games file within the bytes. */
export interface Ended extends Partial<WithBytes> {
  ended?: { player: number; game: number; pieces: number; start: number; size: number }[];
}

export interface Seen extends Ended {
  seconds: number;
  placements: number;
  fields: Place[];
  graded: Graded[];
  /** With two players, after a move. */
  standing?: Standing;
  /** Why a move has no grade. */
  fault?: string;
}

/** A FileOutline of src/media/outline.hpp. */
export interface Outline {
  transportStream: boolean;
  cutOff: boolean;
  joined: boolean;
  edits: { track: number; shownAt: number; from: number; length: number }[];
}

export interface VideoCalls {
  check_size: [{ name: string; width: number; height: number }, Nothing];
  /** The bytes are the part of the file from `at`: first 0, and then what was `wanted`. */
  outline_file: [{ name: string; size: number; at: number }, { wanted: number } | Outline];
  /** The times of that file's next pictures, for one who does not `see` them. */
  time_pictures: [{ stamps: number[] }, number[]];
  /** Something after the latest picture could not be decoded. */
  note_damage: [Nothing, Nothing];
  /** A live picture is read in shorter batches, and the loaded player grades its moves. */
  begin_video: [{ name: string; live: boolean }, Nothing];
  /** One frame, with its time in seconds on its own clock. There is news only after a batch of them. */
  see: [{ shape: Shape; stamp: number }, Seen | null];
  end_video: [{ stopped: boolean }, Omit<VideoGames, 'bytes'> & Ended];
  read_picture: [{ name: string; shape: Shape }, FieldInPicture[]];
}

export type ToVideoWorker =
  { read: File; module: WebAssembly.Module } | { stop: true } | { still: File; module: WebAssembly.Module; at: number };

export type FromVideoWorker =
  | { seconds: number; length: number; placements: number; fields: number; picture?: ImageBitmap }
  | { games: VideoGames }
  | { error: string; undecodable: boolean }
  | { still?: ImageBitmap };
