import type { PadChange } from '../shared/engine/practice_protocol';

/** A person's keys, gamepads and fingers, as the changes of one NES pad, each with its own time. */
export class Pad {
  private readonly held = new Map<string, number>();
  private changes: { buttons: number; time: number }[] = [];
  private buttons = 0;

  /** Times are those of `performance.now`. A source that lets go holds 0. */
  hold(source: string, buttons: number, time: number): void {
    if (buttons === 0) this.held.delete(source);
    else this.held.set(source, buttons);
    const all = [...this.held.values()].reduce((sum, each) => sum | each, 0);
    if (all !== this.buttons) this.changes.push({ buttons: (this.buttons = all), time });
  }

  letGo(): void {
    for (const source of this.held.keys()) this.hold(source, 0, performance.now());
  }

  /** What is held stays held, also for a game that has not heard of it. */
  forgetTaps(): void {
    this.changes = [{ buttons: this.buttons, time: performance.now() }];
  }

  /** Shares the changes out among the frames that are due by `now`. */
  take(frames: number, now: number, framesPerSecond: number, speed: number): PadChange[] {
    return this.changes.splice(0).map(({ buttons, time }) => {
      const framesAgo = Math.floor((Math.max(now - time, 0) / 1000) * framesPerSecond * speed);
      return [Math.max(frames - 1 - framesAgo, 0), buttons, (time / 1000) * speed];
    });
  }
}

const MOST_FRAMES_OWED = 6;

/** Says how many of the console's frames are due at each of the display's. */
export class FrameClock {
  private last = 0;
  private owed = 0;

  framesDue(time: number, framesPerSecond: number, speed: number): number {
    const elapsed = ((time - this.last) / 1000) * framesPerSecond;
    this.last = time;
    // A 60 Hz screen gets one frame each time: rounding its jitter would drop some and double others.
    const due = Math.abs(elapsed - 1) < 0.1 ? 1 : elapsed;
    this.owed = Math.min(this.owed + due * speed, MOST_FRAMES_OWED * Math.max(speed, 1));
    const frames = Math.floor(this.owed);
    this.owed -= frames;
    return frames;
  }
}
