import { execFileSync, spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const PROGRAM = process.env.LONGBAR ?? fileURLToPath(new URL('../../../build/longbar', import.meta.url));

export function onPath(program: string): string | undefined {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
}

/** The system's Chromium, or the one that CHROMIUM names. Its only camera plays this file, once that exists. */
export function browserOptions(cameraFile: string): { executablePath: string; args: string[] } {
  const camera = ['--use-fake-device-for-media-stream', `--use-file-for-fake-video-capture=${cameraFile}`];
  const executablePath = process.env.CHROMIUM ?? onPath('chromium') ?? 'chromium';
  return { executablePath, args: ['--disable-gpu', '--disable-quic', ...camera] };
}

export function longbar(...words: string[]): string {
  return execFileSync(PROGRAM, words, { encoding: 'utf8', maxBuffer: 2 ** 28, stdio: 'pipe' });
}

/** What the page of release d2d65a4 stored. */
export const releasedSample = (name: string): Buffer =>
  readFileSync(new URL(`../../../tests/data/library/version1.${name}`, import.meta.url));

/** The page's settings as the command line's flags. */
export function flagsOf(settings: Record<string, string>): string[] {
  return Object.entries(settings).flatMap(([name, value]) => (value === 'true' ? [`--${name}`] : [`--${name}`, value]));
}

export interface Server {
  address: string;
  /** Interrupts it, and returns its exit status. */
  stop(): Promise<number | null>;
}

export async function startServer(environment: Record<string, string> = {}): Promise<Server> {
  const env = { ...process.env, ...environment };
  const child = spawn(PROGRAM, ['serve', '--port', '0', '--threads', '1'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = new Promise<number | null>((resolve) => child.once('exit', resolve));
  const stop = () => {
    child.kill('SIGINT');
    return ended;
  };
  for await (const line of createInterface(child.stdout)) {
    const address = /http:\S+/.exec(line)?.[0];
    if (address) return { address, stop };
  }
  throw new Error('the server did not start');
}
