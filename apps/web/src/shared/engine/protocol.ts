// What the page and the engine say to each other. The other side is apps/web/engine.
import type { VideoCalls } from '../video/protocol';
import type { CoachCalls } from './coach_protocol';
import type { Failure } from './failure';
import type { PracticeCalls } from './practice_protocol';
import type { Generation } from './results';

/** Named and spelt as the command line's flags. An empty or absent one takes its default. */
export type Settings = Record<string, string>;

/** Four cells as "row:column", split by spaces. */
export type Cells = string;

export interface RatedMove {
  cells: Cells;
  rating: number;
}

export interface Term {
  name: string;
  /** Absent from the term for what looking at the next piece changes. */
  value?: number;
  amount: number;
}

export interface NetworkView {
  /** The pictures that the network is given, each row by row: 400 characters 0 or 1. */
  planes: string[];
  /** The chance of each action, at 11 x rotation + column. */
  outputs: number[];
  chosen: number;
}

export interface Thought {
  board: string;
  inPoints: boolean;
  /** Best first. */
  moves: RatedMove[];
  /** A linear player's terms for its best move. */
  terms?: Term[];
  network?: NetworkView;
}

export type Nothing = Record<string, never>;

/** The part of a reply that `Call::attach` adds. */
export interface WithBytes {
  bytes: Uint8Array;
}

/** Each call's request and reply. An engine holds one player, which `load` sets from the bytes sent with it. */
export interface Calls extends CoachCalls, PracticeCalls, VideoCalls {
  load: [{ name: string }, Nothing];
  populate: [{ settings: Settings }, Nothing];
  evolve: [Nothing, Generation];
  /** That of `bench`. The bytes hold the shipped players' files. */
  signature: [{ players: Record<string, { start: number; size: number }> }, string];
}

export type ToWorker = { module: WebAssembly.Module } | { request: object; bytes: Uint8Array };

export type Answer = { reply: unknown } | Failure;

export type FromWorker = Answer | { progress: number };
