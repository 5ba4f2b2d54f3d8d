import { coach } from '../coach';
import { Engine } from '../shared/engine/engine';
import { saveFile } from '../shared/files';
import { attempt, showError } from '../shared/notice';
import { usualJudge } from '../shared/roster';
import { addressOf, go } from '../shared/router';
import type { Ended, Place, Seen } from '../shared/video/protocol';
import { counted } from '../shared/words';
import { button, byId, el, setText } from '../unported/dom';
import { onClick } from '../unported/forms';
import { addTab, onTab } from '../unported/tabs';
import { cameras, capture, type Source, whyNoCapture } from './capture';
import markup from './live.html';
import { Scoreboard } from './scoreboard';
import { Watcher } from './watcher';

export function setUpLive(): void {
  addTab(markup);
  new LiveTab();
}

/** The local time, as a file's name may have it: "2025-03-01 21.04.59". */
const now = (): string => new Date().toLocaleString('sv').replaceAll(':', '.');

function outlineOf(place: Place): HTMLElement {
  const outline = el('div');
  const [left, top, width, height] = place.map((share) => `${(100 * share).toFixed(1)}%`);
  Object.assign(outline.style, { left, top, width, height });
  return outline;
}

/** The Live tab. It goes on watching while another tab is on show. */
export class LiveTab {
  private readonly status = byId('live-status', HTMLElement);
  private readonly picture = byId('live-picture', HTMLElement);
  private readonly devices = byId('live-device', HTMLSelectElement);
  private readonly scoreboard = new Scoreboard(byId('live-panels', HTMLElement));
  private readonly stopButton = onClick('live-stop', () => this.stop());

  private watching: { track: MediaStreamTrack; over: Promise<void>; asked: boolean } | undefined;
  private starts = 0;
  private keeping: Promise<unknown> = Promise.resolve();
  private unkept = 0;

  constructor() {
    const reason = whyNoCapture();
    Object.assign(byId('no-live', HTMLElement), { textContent: reason, hidden: !reason });
    onClick('live-camera', () => this.start({ camera: this.devices.value })).disabled = reason !== '';
    onClick('live-window', () => this.start('window')).disabled = reason !== '';
    this.devices.addEventListener('change', () => {
      attempt(() => this.start({ camera: this.devices.value }));
    });
    if (!reason) navigator.mediaDevices.addEventListener('devicechange', () => void this.listDevices());
    addEventListener('beforeunload', (event) => {
      if (this.watching || this.unkept > 0) event.preventDefault();
    });
    this.setUpStreamerView();
  }

  private setUpStreamerView(): void {
    const { dataset } = document.body;
    onClick('live-stream', () => {
      go(addressOf('live', { background: byId('live-background', HTMLSelectElement).value }));
    });
    const leave = onClick('live-leave', () => {
      go(addressOf('live'));
    });
    addEventListener('keydown', ({ key }) => {
      if (key === 'Escape' && dataset.background !== undefined) leave.click();
    });
    onTab('live', (visible, fields) => {
      const background = visible ? fields.get('background') : null;
      if (background === null) delete dataset.background;
      else dataset.background = background;
    });
  }

  private async listDevices(chosen = this.devices.value): Promise<void> {
    const options = (await cameras()).map(
      ({ label, deviceId }) => new Option(label, deviceId, false, deviceId === chosen),
    );
    this.devices.replaceChildren(...options);
    for (const label of this.devices.labels) label.hidden = options.length === 0;
  }

  /** A source that cannot be had leaves the one before running. */
  private async start(source: Source): Promise<void> {
    const start = ++this.starts;
    const stream = await capture(source).catch(async (error: unknown) => {
      await this.listDevices(this.watching?.track.getSettings().deviceId);
      throw error;
    });
    const [track] = stream.getVideoTracks();
    if (start === this.starts) await this.stop();
    if (!track || start !== this.starts) return track?.stop();
    const over = this.watch(track, source === 'window').finally(() => {
      track.stop();
      this.watching = undefined;
      this.showPicture(null);
    });
    this.watching = { track, over: over.catch(showError), asked: false };
    this.showPicture(stream);
    await this.listDevices(track.getSettings().deviceId);
  }

  private async stop(): Promise<void> {
    const { watching } = this;
    if (!watching) return;
    watching.asked = true;
    watching.track.stop();
    await watching.over;
  }

  private showPicture(stream: MediaStream | null): void {
    const video = this.picture.querySelector('video');
    if (video) Object.assign(video, { autoplay: true, srcObject: stream, muted: true });
    this.picture.hidden = this.stopButton.hidden = !stream;
    this.picture.lastElementChild?.replaceChildren();
  }

  private async watch(track: MediaStreamTrack, isWindow: boolean): Promise<void> {
    const engine = new Engine();
    let games = 0;
    const keep = (ended: Ended) => (games += this.keep(ended));
    const watcher = new Watcher(engine, track, (seen) => {
      this.show(seen, watcher.droppedFrames);
      keep(seen);
    });
    this.scoreboard.clear();
    this.warn([]);
    setText(this.status, 'Waiting for a picture.');
    try {
      await engine.use(usualJudge());
      const { fault, warnings, ...rest } = await watcher.run();
      keep(rest);
      if (warnings.length > 0) this.warn(warnings);
      const read = games > 0 ? `What was read is kept: ${counted(games, 'game')}.` : 'No game was read.';
      setText(this.status, `Stopped. ${read}`);
      const lost = isWindow ? 'The window is no longer shared.' : 'The camera or capture card was disconnected.';
      if (fault ?? !this.watching?.asked) showError(`${fault?.message.replace(/\.?$/, '.') ?? lost} ${read}`);
    } finally {
      engine.stop();
    }
  }

  private warn(warnings: string[]): void {
    const element = byId('live-warnings', HTMLElement);
    setText(element, warnings.join('\n'));
    element.hidden = warnings.length === 0;
  }

  private show({ fields, graded, fault }: Seen, droppedFrames: number): void {
    for (const game of graded) this.scoreboard.show(game);
    this.picture.lastElementChild?.replaceChildren(...fields.map(outlineOf));
    setText(this.status, fields.length > 0 ? `Watching ${counted(fields.length, 'field')}.` : 'Looking for a game.');
    if (fault) this.warn([`A move got no grade: ${fault}`]);
    else if (droppedFrames > 0)
      this.warn([`This computer fell behind, and missed ${counted(droppedFrames, 'frame')}.`]);
  }

  /** Lists each game and puts it into the library. One that finds no room there can still be reviewed and saved. */
  private keep({ ended = [], bytes }: Ended): number {
    const list = byId('live-games', HTMLElement);
    for (const { player, game, pieces, start, size } of ended) {
      const content = bytes?.slice(start, start + size) ?? new Uint8Array();
      const file = new File([content], `Live ${now()}.games`);
      const state = el('span', { class: 'quiet' }, 'being reviewed');
      const title = `${player > 1 ? `Player ${player}, game` : 'Game'} ${game}, ${counted(pieces, 'piece')}`;
      const review = button('Review', () => {
        attempt(() => coach.review([file]));
      });
      const save = button('Save', () => {
        saveFile(file.name, content);
      });
      list.lastElementChild?.prepend(el('li', {}, el('p', {}, title, state), review, save));
      list.hidden = false;
      this.unkept++;
      this.keeping = this.keeping.then(async () => {
        try {
          await coach.keep(file);
          setText(state, 'in the library');
        } catch (error) {
          setText(state, 'not stored: save it');
          showError(error);
        }
        this.unkept--;
      });
    }
    return ended.length;
  }
}
