import { batch, computed, signal } from '@preact/signals';

import type { MoveReview } from '../shared/engine/results';

const FRAME_SECONDS = 1 / 60;
/** A longer wait for a piece is a pause or a gap, and is skipped. At level 0 a piece falls for 16 s. */
const LONGEST_WAIT_SECONDS = 20;
const LINGER_SECONDS = 0.5;

type Timed = Pick<MoveReview, 'seconds' | 'frame'>;

/** When each piece locked. A record without times gets a second for each. */
export function lockTimes(moves: Timed[]): number[] {
  let last = 0;
  return moves.map(({ seconds, frame }) => {
    const given = seconds ?? (frame > 0 ? frame * FRAME_SECONDS : last + 1);
    return (last = Math.max(given, last + FRAME_SECONDS));
  });
}

/** How many of these rising times have come. */
export function countUpTo(times: number[], time: number): number {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((times[middle] ?? 0) <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

export interface Step {
  side: number;
  /** Among that side's moves. */
  index: number;
  seconds: number;
}

/** The place in one game, or in two that were played side by side: at a move, or running by the clock. */
export class Playhead {
  /** For each side. */
  readonly locks: number[][];
  /** The moves of all sides, as they came. */
  readonly steps: Step[];
  /** The step on show. During a replay, the latest whose piece has locked. */
  readonly at = signal(0);
  readonly speed = signal(1);
  private readonly clock = signal<number | undefined>(undefined);
  readonly playing = computed(() => this.clock.value !== undefined);

  private readonly times: number[];
  private frameRequest = 0;

  constructor(sides: Timed[][]) {
    this.locks = sides.map(lockTimes);
    this.steps = this.locks.flatMap((locks, side) => locks.map((seconds, index) => ({ side, index, seconds })));
    this.steps.sort((one, other) => one.seconds - other.seconds);
    this.times = this.steps.map(({ seconds }) => seconds);
  }

  get seconds(): number {
    return this.clock.value ?? this.times[this.at.value] ?? 0;
  }

  /** The latest move of a side, or -1 before its first. */
  indexOn(side: number): number {
    const step = this.steps[this.at.value];
    return step?.side === side ? step.index : countUpTo(this.locks[side] ?? [], step?.seconds ?? 0) - 1;
  }

  goTo(at: number): void {
    batch(() => {
      this.pause();
      this.at.value = Math.min(Math.max(Math.round(at), 0), this.steps.length - 1);
    });
  }

  goToMove(side: number, index: number): void {
    this.goTo(this.steps.findIndex((step) => step.side === side && step.index === index));
  }

  goToTime(seconds: number): void {
    this.goTo(countUpTo(this.times, seconds) - 1);
  }

  /** To the next such step, going round after the last. Says whether there is one. */
  goToNext(isWanted: (step: Step) => boolean): boolean {
    const later = this.steps.findIndex((step, at) => at > this.at.value && isWanted(step));
    const found = later < 0 ? this.steps.findIndex(isWanted) : later;
    if (found >= 0) this.goTo(found);
    return found >= 0;
  }

  /** From where the piece on show appears; at the end, from the start. */
  play(): void {
    this.goTo(this.at.value < this.steps.length - 1 ? this.at.value : 0);
    this.clock.value = this.times[this.at.value - 1] ?? Math.max((this.times[0] ?? 0) - 2, 0);
    let before: number | undefined;
    const tick = (now: number) => {
      this.frameRequest = requestAnimationFrame(tick);
      this.advance(Math.min((now - (before ?? now)) / 1000, 0.25) * this.speed.value);
      before = now;
    };
    this.frameRequest = requestAnimationFrame(tick);
  }

  pause(): void {
    if (this.playing.value) cancelAnimationFrame(this.frameRequest);
    this.clock.value = undefined;
  }

  private advance(seconds: number): void {
    const time = this.seconds + seconds;
    const done = countUpTo(this.times, time);
    const coming = this.times[done];
    batch(() => {
      this.at.value = Math.max(this.at.value, done - 1);
      this.clock.value = coming !== undefined && coming - time > LONGEST_WAIT_SECONDS ? coming - 2 : time;
      if (time > (this.times.at(-1) ?? 0) + LINGER_SECONDS) this.pause();
    });
  }
}
