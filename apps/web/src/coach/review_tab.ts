import { playFrom } from '../play';
import type { GameReview, Heading, MoveReview, Place, Review } from '../shared/engine/coach_protocol';
import { Engine, withEngine } from '../shared/engine/engine';
import { Cancelled, messageOf } from '../shared/engine/failure';
import { judge, reportOf, type ReviewedGame, sumUp } from '../shared/engine/judging';
import { positionOf } from '../shared/engine/position';
import type { Settings } from '../shared/engine/protocol';
import { MEGABYTE, saveFile } from '../shared/files';
import { entries, keep, keptGame } from '../shared/library/library';
import { attempt, showError } from '../shared/notice';
import { playerNamed } from '../shared/roster';
import { addressOf, go } from '../shared/router';
import { fetchOwn } from '../shared/site_files';
import { isPicture, type VideoProgress, VideoStills } from '../shared/video';
import { counted } from '../shared/words';
import { byId, el, field, fieldsOf, menu, setText } from '../unported/dom';
import { fillPlayers, onClick, onFiles, onForm } from '../unported/forms';
import type { MoveActions } from './game_view';
import { byName, FileInput, type Input, isRecord, isSavedReview } from './inputs';
import { ReviewView } from './review_view';

const MAX_FILES = 1000;
const MAX_REVIEW_BYTES = 256 * MEGABYTE;

/** Where the Review tab sends what is not its own. */
export interface Neighbours {
  openPictures: (files: File[]) => Promise<void>;
  importFiles: (files: File[]) => Promise<void>;
}

interface Work {
  inputs: Input[];
  engine: Engine;
  /** Which file is in hand, in words; empty for a single one. */
  count: string;
  stopped: boolean;
}

interface Shown {
  inputs: Input[];
  settings: Settings;
  heading: Heading;
  games: ReviewedGame[];
}

/** The Review tab: files in, one review out, and again whenever a setting changes. */
export class ReviewTab {
  private readonly form = byId('review-form', HTMLFormElement);
  private readonly keeps = byId('review-keep', HTMLInputElement);
  private readonly status = byId('review-status', HTMLElement);
  private readonly progress = byId('review-progress', HTMLProgressElement);
  private readonly fields = byId('review-fields', HTMLElement);
  private readonly result = byId('review-result', HTMLElement);
  private readonly stopButton = onClick('review-stop', () => {
    this.stop();
  });
  private readonly cancelButton = onClick('review-cancel', () => {
    this.abandon();
    this.fallBack();
    this.showWork(undefined);
    setText(this.status, 'Cancelled.');
  });
  private readonly saveButtons = (['html', 'json'] as const).map((as) => onClick(`review-${as}`, () => this.save(as)));
  private readonly view = new ReviewView(this.result, {
    forGame: (index) => this.actionsFor(index),
    drill: ({ id }) => {
      go(addressOf('drills', { only: id }));
    },
  });

  /** What a change of the settings judges again. */
  private inputs: Input[] = [];
  private work: Work | undefined;
  private shown: Shown | undefined;
  private review: Review | undefined;
  /** By the games' ids. A page cannot keep a file for another visit. */
  private readonly videos = new Map<string, File>();
  private stills: VideoStills | undefined;

  constructor(private readonly neighbours: Neighbours) {
    fillPlayers(menu(this.form, 'player'));
    onFiles(byId('review-file', HTMLInputElement), byId('review', HTMLElement), (files) => {
      attempt(() => this.open(files));
    });
    onForm(this.form, 'change', () => (this.inputs.length > 0 ? this.run() : undefined));
    this.keeps.addEventListener('change', (event) => {
      event.stopPropagation();
      if (this.keeps.checked) attempt(() => keep(this.shown?.games ?? []));
    });
  }

  /** Brings the tab up with the review of these files. */
  async open(files: File[]): Promise<void> {
    if (files.length > MAX_FILES) throw new Error(`A review takes at most ${counted(MAX_FILES, 'file')} at once.`);
    if (files.every(isPicture)) return this.neighbours.openPictures(files);
    if (files.every(isSavedReview)) return this.neighbours.importFiles(files);
    go(addressOf('review'));
    const interrupted = this.abandon();
    const inOrder = [...files].sort((left, right) => byName(left.name, right.name));
    this.inputs = inOrder.map((file) => new FileInput(file));
    await this.run().finally(() => {
      if (interrupted && !this.work) setText(this.status, `The review of ${interrupted} was not finished.`);
    });
  }

  /** Brings the tab up with a game of the library, as it was judged then. */
  async openKept(id: string, move?: number): Promise<void> {
    const game = await keptGame(id);
    const summary = await withEngine((engine) => sumUp(engine, [game.json]));
    const { date, judge, unit, warnings, unread, figures } = game.entry;
    const { file: name, limits } = figures;
    const source = { name, id, date, warnings, unread, bytes: game.record };
    const read = () =>
      game.record.length > 0
        ? Promise.resolve(source)
        : Promise.reject(
            new Error(`${name}: it came as a finished review; drop the game's own file to judge it again`),
          );
    const players = [...menu(this.form, 'player').options].map(({ value }) => value);
    const settings = {
      player: players.includes(judge) ? judge : (players[0] ?? ''),
      taps: limits.taps_from === 'flags' ? limits.taps : '',
      reaction: limits.reaction_from === 'flags' ? String(limits.reaction) : '',
    };
    this.abandon();
    go(addressOf('review'));
    const heading = { file: name, judge, unit, warnings, unread, failed: [] };
    this.show({ inputs: [{ name, read }], settings, heading, games: [game] }, summary, { game: 0, move });
    this.fallBack();
    this.showWork(undefined);
    if (move === undefined) return;
    // After the tab has come up, which scrolls to its top.
    requestAnimationFrame(() => {
      this.view.bringMoveIntoSight();
    });
  }

  /** Drops the work in hand, and returns what it was of. */
  private abandon(): string | undefined {
    const { work } = this;
    this.work = undefined;
    work?.engine.stop();
    for (const input of this.inputs) input.reading?.cancel();
    return work && work.inputs !== this.shown?.inputs ? nameOf(work.inputs) : undefined;
  }

  /** Goes on to the review of what has been read so far. */
  private stop(): void {
    if (this.work) this.work.stopped = true;
    for (const input of this.inputs) input.reading?.stop();
    this.stopButton.disabled = true;
  }

  /** Makes the settings those of the review on show again. */
  private fallBack(): void {
    this.inputs = this.shown?.inputs ?? [];
    for (const [name, value] of Object.entries(this.shown?.settings ?? {})) field(this.form, name).value = value;
  }

  private showWork(status: string | undefined, fraction?: number): void {
    const idle = status === undefined;
    this.progress.hidden = this.cancelButton.hidden = idle;
    this.stopButton.hidden = idle || (this.inputs.length < 2 && !this.inputs[0]?.reading);
    this.stopButton.disabled = this.work?.stopped ?? false;
    for (const button of this.saveButtons) Object.assign(button, { hidden: !this.shown, disabled: !idle });
    this.result.classList.toggle('stale', !idle);
    if (idle) this.fields.replaceChildren();
    setText(this.status, idle ? '' : `${this.work?.count ?? ''}${status}`);
    if (fraction === undefined) this.progress.removeAttribute('value');
    else this.progress.value = fraction;
  }

  private readonly showReading = ({ status, fraction, fields }: VideoProgress): void => {
    if (!this.work) return;
    this.showWork(status, fraction);
    if (fields) this.fields.replaceChildren(fields);
  };

  /** A video that is being read goes on, and meets the new settings when it is done. */
  private async run(): Promise<void> {
    this.work?.engine.stop();
    const work = (this.work = { inputs: this.inputs, engine: new Engine(), count: '', stopped: false });
    work.engine.onProgress = (fraction) => {
      this.showWork('Judging each move', fraction);
    };
    try {
      const shown = await this.judgeAll(work);
      const summary = await sumUp(
        work.engine,
        shown.games.map(({ json }) => json),
      );
      this.show(shown, summary, work.inputs === this.shown?.inputs ? this.placeIn(shown) : undefined);
    } finally {
      work.engine.stop();
      if (work === this.work) {
        this.work = undefined;
        this.showWork(undefined);
      }
    }
  }

  /** The place on show, in another review of the same files. */
  private placeIn({ games }: Shown): Place | undefined {
    const { game: before, move } = this.view.place;
    const id = this.shown?.games[before]?.entry.id;
    const game = games[before]?.entry.id === id ? before : games.findIndex(({ entry }) => entry.id === id);
    return game < 0 ? undefined : { game, move };
  }

  private checkedSettings(): Settings {
    const reaction = field(this.form, 'reaction') as HTMLInputElement;
    if (reaction.validity.valid) return fieldsOf(this.form);
    throw new BadSetting(
      `Reaction must be a whole number of frames from ${reaction.min} to ${reaction.max}, or empty.`,
    );
  }

  private async judgeAll(work: Work): Promise<Shown> {
    const { inputs } = work;
    const games: ReviewedGame[] = [];
    const failed: Heading['failed'] = [];
    const left: string[] = [];
    let [settings, size] = [fieldsOf(this.form), 0];
    for (const [index, input] of inputs.entries()) {
      if (work.stopped || size > MAX_REVIEW_BYTES) {
        left.push(input.name);
        continue;
      }
      work.count = inputs.length > 1 ? `${input.name} (${index + 1} of ${inputs.length}): ` : '';
      try {
        this.showWork('Reading');
        const source = await input.read(this.showReading);
        if (work !== this.work) throw new Cancelled();
        settings = this.checkedSettings();
        const judged = await judge(work.engine, playerNamed(settings.player ?? ''), source, settings);
        for (const game of judged) {
          games.push(game);
          size += game.json.length;
          if (source.video) this.videos.set(game.entry.id, source.video);
        }
        if (this.keeps.checked) await keep(judged).catch(showError);
      } catch (error) {
        if (error instanceof BadSetting && work === this.work) throw error;
        failed.push({ file: input.name, error: messageOf(error) });
      }
      if (work !== this.work) throw new Cancelled();
    }
    const [first] = games;
    if (!first) {
      if (!inputs.some(({ precious }) => precious)) this.fallBack();
      throw new Error(failures(failed.map(({ error }) => error)));
    }
    // The games of one file share these.
    const warnings = [...new Set(games.map(({ entry }) => entry.warnings))].flat();
    const unread = [...new Set(games.map(({ entry }) => entry.unread))].flat();
    const why = work.stopped ? 'the review was stopped' : `a review holds at most ${MAX_REVIEW_BYTES / MEGABYTE} MB`;
    if (left.length > 0) warnings.push(`Left out, since ${why}: ${left.join(', ')}`);
    warnings.push(...failed.map(({ error }) => error));
    const { judge: judgeName, unit } = first.entry;
    const heading = { file: nameOf(inputs), judge: judgeName, unit, warnings, unread, failed };
    return { inputs, settings, heading, games };
  }

  private show(shown: Shown, summary: Review['summary'], place?: Place): void {
    this.shown = shown;
    this.review = { ...shown.heading, summary, games: shown.games.map(({ json }) => JSON.parse(json) as GameReview) };
    this.view.show(this.review, place);
  }

  private actionsFor(index: number): MoveActions {
    const [game, shown] = [this.review?.games[index], this.shown];
    if (!game || !shown) return { buttons: {} };
    const position = (move: MoveReview) => ({ ...positionOf(move, game.limits), player: shown.settings.player ?? '' });
    const buttons: MoveActions['buttons'] = {
      Edit: (move) => {
        go(addressOf('editor', { ...position(move), played: move.cells }));
      },
    };
    if (game.limits.rules === 'nes') {
      buttons['Play from here'] = (move) => {
        attempt(() => playFrom(position(move)));
      };
    }
    const video = this.videos.get(shown.games[index]?.entry.id ?? '');
    if (!video && !isRecord(game.file)) buttons['Show the video'] = this.askForVideo.bind(this, game.file);
    if (video !== this.stills?.file) {
      this.stills?.close();
      this.stills = video && new VideoStills(video);
    }
    return { buttons, still: this.stills?.at.bind(this.stills) };
  }

  /** A game from the library has its frames again once its video is chosen; that is not read anew. */
  private askForVideo(name: string): void {
    const input = el('input', { type: 'file' });
    input.addEventListener('change', () => {
      attempt(() => {
        const file = input.files?.[0];
        if (file?.name !== name) throw new Error(`This game is from ${name}; choose that file.`);
        for (const { id, figures } of entries.value.slice()) if (figures.file === name) this.videos.set(id, file);
        if (this.review) this.view.show(this.review, this.view.place);
      });
    });
    input.click();
  }

  private async save(as: 'html' | 'json'): Promise<void> {
    if (!this.shown) return;
    const { heading, games } = this.shown;
    const text = async (path: string) => (await fetchOwn(path)).text();
    const page = as === 'html' ? { script: await text('report.js'), style: await text('report.css') } : undefined;
    const texts = games.map(({ json }) => json);
    saveFile(`${heading.file.replace(/\.[^.]*$/, '')}-review.${as}`, await reportOf(heading, texts, page));
  }
}

/** It stops the whole review, and leaves the files ready for a better value. */
class BadSetting extends Error {}

const nameOf = (inputs: Input[]): string => (inputs.length === 1 && inputs[0]?.name) || counted(inputs.length, 'file');

function failures(errors: string[]): string {
  const more = errors.splice(5).length;
  return [...errors, ...(more > 0 ? [`and ${counted(more, 'more file')} could not be reviewed`] : [])].join('; ');
}
