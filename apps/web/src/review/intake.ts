// Files on their way to a review. Each lot is read to its end, whatever the user looks at meanwhile.
import { signal } from '@preact/signals';

import type { SortedFile } from '../open_files';
import type { Heading } from '../shared/engine/coach_protocol';
import { Engine } from '../shared/engine/engine';
import { Cancelled, messageOf } from '../shared/engine/failure';
import { judge, type ReviewedGame, type Source } from '../shared/engine/judging';
import type { Settings } from '../shared/engine/protocol';
import { MEGABYTE, readFile } from '../shared/files';
import { keep } from '../shared/library/library';
import { guardWork, notice, showError } from '../shared/notice';
import { judgeNamed, usualJudge } from '../shared/roster';
import { go, route } from '../shared/router';
import { readVideo, type VideoProgress, type VideoReading } from '../shared/video';
import { byName, counted } from '../shared/words';
import { Session } from './session';
import { rememberVideo } from './videos';

const MAX_RECORD_BYTES = 128 * MEGABYTE;
const MAX_REVIEW_BYTES = 256 * MEGABYTE;
const FAULTS_NAMED = 5;

/** How new files are judged. Only the user changes these, and no game that is opened. */
export const asked = signal<Settings>({});
export const keepsGames = signal(true);

export const intakes = signal<Intake[]>([]);
/** The one that the Review screen waits for. */
export const awaited = signal<Intake | undefined>(undefined);
/** The latest that is done. */
export const dropped = signal<Session | undefined>(undefined);

function failures(errors: string[]): string {
  const more = errors.splice(FAULTS_NAMED).length;
  return [...errors, ...(more > 0 ? [`and ${counted(more, 'more file')} could not be reviewed`] : [])].join('; ');
}

export class Intake {
  readonly name: string;
  readonly progress = signal<Partial<VideoProgress>>({});
  readonly stopped = signal(false);
  readonly canStop: boolean;

  private readonly engine = new Engine();
  private readonly aborter = new AbortController();
  private reading: VideoReading | undefined;
  private count = '';

  /** `people` are the names of the fields, from the left. */
  constructor(
    private readonly inputs: SortedFile[],
    private readonly people?: string[],
  ) {
    this.name = (inputs.length === 1 && inputs[0]?.file.name) || counted(inputs.length, 'file');
    this.canStop = inputs.length > 1 || inputs[0]?.kind === 'video';
    this.engine.onProgress = (fraction) => this.show({ status: 'Judging each move', fraction });
  }

  /** Goes on to the review of what has been read so far. */
  stop(): void {
    this.stopped.value = true;
    this.reading?.stop();
  }

  cancel(): void {
    this.aborter.abort(new Cancelled());
    this.reading?.cancel();
    this.engine.stop();
  }

  async run(): Promise<Session> {
    const [games, sources, ids, left]: [ReviewedGame[], Source[], string[], string[]] = [[], [], [], []];
    const failed: Heading['failed'] = [];
    for (const [index, input] of this.inputs.entries()) {
      const { name } = input.file;
      if (this.stopped.value || games.reduce((size, { json }) => size + json.length, 0) > MAX_REVIEW_BYTES) {
        left.push(name);
        continue;
      }
      this.count = this.inputs.length > 1 ? `${name} (${index + 1} of ${this.inputs.length}): ` : '';
      try {
        const source = await this.read(input);
        const judged = await this.judge(source);
        const kept = keepsGames.value ? await keep(judged).catch(showError) : undefined;
        ids.push(...(kept ?? judged.map(({ entry }) => entry.id)));
        games.push(...judged);
        sources.push(source);
        if (input.kind === 'video') rememberVideo(input.file, ids.slice(-judged.length));
      } catch (error) {
        failed.push({ file: name, error: messageOf(error) });
      }
      this.aborter.signal.throwIfAborted();
    }
    const heading = this.headingOf(games, failed, left);
    const session = await Session.of({ heading, games, settings: { ...asked.value, player: heading.judge } }, sources);
    return Object.assign(session, { ids });
  }

  private show(progress: Partial<VideoProgress>): void {
    const fields = progress.fields ?? this.progress.value.fields;
    this.progress.value = { ...progress, fields, status: this.count + (progress.status ?? '') };
  }

  private async read({ file, kind }: SortedFile): Promise<Source> {
    const { name, lastModified: date } = file;
    const about = { name, date, people: this.people, pooled: true };
    this.show({ status: 'Reading' });
    if (kind === 'picture') throw new Error(`${name}: a screenshot opens in the editor, when it comes by itself`);
    if (kind === 'records')
      return { ...about, records: [await readFile(file, MAX_RECORD_BYTES)], warnings: [], unread: [] };
    this.reading = readVideo(file, this.show.bind(this));
    const { bytes, warnings, unread } = await this.reading.games.finally(() => (this.reading = undefined));
    return {
      ...about,
      records: [bytes],
      warnings,
      unread: unread.map((part) => ({ ...part, file: name })),
      videoSize: file.size,
    };
  }

  /** A video took long to read, so options that do not suit it cost only a warning. */
  private async judge(source: Source): Promise<ReviewedGame[]> {
    this.aborter.signal.throwIfAborted();
    return judge(this.engine, judgeNamed(asked.value.player), source, asked.value).catch((error: unknown) => {
      if (error instanceof Cancelled || source.videoSize === undefined) throw error;
      const warnings = [...source.warnings, `${source.name} is judged without your options: ${messageOf(error)}`];
      return judge(this.engine, usualJudge(), { ...source, warnings }, {});
    });
  }

  private headingOf(games: ReviewedGame[], failed: Heading['failed'], left: string[]): Heading {
    const [first] = games;
    if (!first) throw new Error(failures(failed.map(({ error }) => error)));
    // The games of one file share these.
    const warnings = [...new Set(games.map(({ entry }) => entry.warnings))].flat();
    const unread = [...new Set(games.map(({ entry }) => entry.unread))].flat();
    const why = this.stopped.value
      ? 'the review was stopped'
      : `a review holds at most ${MAX_REVIEW_BYTES / MEGABYTE} MB`;
    if (left.length > 0) warnings.push(`Left out, since ${why}: ${left.join(', ')}`);
    warnings.push(...failed.map(({ error }) => error));
    return { file: this.name, judge: first.entry.judge, unit: first.entry.unit, warnings, unread, failed };
  }
}

/** Brings up the review of these files, once they are read. */
export async function reviewInputs(inputs: SortedFile[], people?: string[]): Promise<void> {
  const intake = new Intake(
    [...inputs].sort((one, other) => byName(one.file.name, other.file.name)),
    people,
  );
  intakes.value = [...intakes.value, (awaited.value = intake)];
  go('#review');
  try {
    const session = await intake.run();
    const show = () => {
      dropped.value = session;
      awaited.value = undefined;
    };
    const isInSight = awaited.value === intake && route.value.address === '#review';
    if (awaited.value === intake) show();
    const open = () => {
      show();
      go('#review');
    };
    const offer = { label: 'Open it', action: open };
    if (!isInSight) notice.value = { text: `The review of ${intake.name} is ready.`, offer };
  } finally {
    intake.cancel();
    intakes.value = intakes.value.filter((other) => other !== intake);
    if (awaited.value === intake) awaited.value = undefined;
  }
}

const hasUnkeptVideo = (session?: Session) =>
  session?.judged.games.some(({ entry }, game) => entry.videoSize !== undefined && !session.isKept(game)) ?? false;

guardWork(() => intakes.value.length > 0 || hasUnkeptVideo(dropped.value));
