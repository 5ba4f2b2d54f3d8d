// Longbar's own sounds, made of a few notes each.
import type { Cue } from '../shared/engine/practice_protocol';

interface Sound {
  wave: OscillatorType;
  /** In semitones from the A at 440 Hz, one after another. */
  notes: number[];
  seconds: number;
  volume: number;
}

const SOUNDS: Record<Cue, Sound> = {
  shift: { wave: 'triangle', notes: [10], seconds: 0.025, volume: 0.12 },
  turn: { wave: 'sine', notes: [14, 19], seconds: 0.025, volume: 0.1 },
  lock: { wave: 'triangle', notes: [-17, -24], seconds: 0.04, volume: 0.3 },
  clear: { wave: 'triangle', notes: [3, 10, 8], seconds: 0.07, volume: 0.2 },
  tetris: { wave: 'square', notes: [3, 10, 15, 17, 22, 27], seconds: 0.055, volume: 0.06 },
  level_up: { wave: 'sine', notes: [12, 17, 12, 24], seconds: 0.09, volume: 0.18 },
  topout: { wave: 'sawtooth', notes: [-5, -9, -14, -21], seconds: 0.14, volume: 0.07 },
};

let audio: AudioContext | undefined;

/** Opening the sound card takes a moment, so it is done before the game runs. */
export function wakeSound(): void {
  audio ??= new AudioContext({ latencyHint: 'interactive' });
  if (audio.state === 'suspended') audio.resume().catch(() => undefined);
}

export function playSound(cue: Cue): void {
  if (audio?.state !== 'running') return;
  const { wave, notes, seconds, volume } = SOUNDS[cue];
  const oscillator = new OscillatorNode(audio, { type: wave });
  const loudness = new GainNode(audio, { gain: 0 });
  let time = audio.currentTime;
  for (const note of notes) {
    oscillator.frequency.setValueAtTime(440 * 2 ** (note / 12), time);
    loudness.gain.linearRampToValueAtTime(volume, time + 0.003);
    loudness.gain.linearRampToValueAtTime(0, (time += seconds));
  }
  oscillator.connect(loudness).connect(audio.destination);
  oscillator.start();
  oscillator.stop(time);
}
