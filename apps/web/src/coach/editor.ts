import { playFrom } from '../play';
import type { Verdicts } from '../shared/engine/coach_protocol';
import { Engine } from '../shared/engine/engine';
import { messageOf } from '../shared/engine/failure';
import type { Settings } from '../shared/engine/protocol';
import { attempt, showError } from '../shared/notice';
import { playerNamed } from '../shared/roster';
import { addressOf, go } from '../shared/router';
import { isPicture, readPicture } from '../shared/video';
import { counted } from '../shared/words';
import { BEST_COLOUR, COLUMNS, columnsOf, type Mark, ROWS } from '../unported/board';
import { button, byId, fieldsOf, menu, setText } from '../unported/dom';
import { fillPlayers, onClick, onFiles, onForm } from '../unported/forms';
import { colourOf } from '../unported/grades';
import { followUpMarks } from '../unported/move_view';
import { onTab } from '../unported/tabs';
import { EditorBoard } from './editor_board';
import { VerdictView } from './editor_verdict';

const EMPTY = '0'.repeat(ROWS * COLUMNS);
const EXAMPLE = '1100000000 1110001100 1111011110 1111111110 1111111110 1111111110'.replaceAll(' ', '');
const MAX_UNDO = 500;
const MAX_PICTURES = 20;
const PLAYED_COLOUR = '#8fa8ff';

const isBoard = (text = '') => /^[01]{200}$/.test(text);
const same = (left: Settings, right: Settings) => JSON.stringify(left) === JSON.stringify(right);

const inWords = (error: unknown) => messageOf(error).replace(/^./, (first) => first.toUpperCase());

/** The Editor tab: any position, rated as it is drawn. The form holds the position, and the address mirrors it. */
export class EditorTab {
  private readonly form = byId('editor-form', HTMLFormElement);
  private readonly text = byId('editor-text', HTMLTextAreaElement);
  private readonly status = byId('editor-status', HTMLElement);
  private readonly found = byId('editor-found', HTMLElement);
  private readonly undoButton = onClick('editor-undo', () => {
    this.travel(this.past, this.future);
  });
  private readonly redoButton = onClick('editor-redo', () => {
    this.travel(this.future, this.past);
  });
  private readonly board = new EditorBoard(byId('editor-field', HTMLElement), this.status, (board, goesOn) => {
    this.change({ board }, goesOn);
  });
  private readonly verdict = new VerdictView(byId('editor-rating', HTMLElement), (cells) => {
    this.change({ played: cells === this.position.played ? '' : cells });
  });
  private readonly engine = new Engine();

  private position: Settings;
  private readonly past: Settings[] = [];
  private readonly future: Settings[] = [];
  private visible = false;
  private rating = false;
  private addressTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(review: (files: File[]) => Promise<void>) {
    fillPlayers(menu(this.form, 'player'));
    this.position = this.fill({ board: EXAMPLE.padStart(EMPTY.length, '0') });
    onTab('editor', (visible, fields) => {
      this.visible = visible;
      clearTimeout(this.addressTimer);
      if (visible && fields.size > 0) this.open(Object.fromEntries(fields)).catch(showError);
      else if (visible) this.rate();
    });
    this.text.addEventListener('change', (event) => {
      event.stopPropagation();
      attempt(() => this.paste(this.text.value));
    });
    onForm(this.form, 'change', () => {
      this.set(fieldsOf(this.form));
    });
    onClick('editor-clear', () => {
      this.change({ board: EMPTY, played: '' });
    });
    onClick('editor-play', () => playFrom(this.position));
    onClick('editor-link', () => this.copyLink());
    onFiles(byId('editor-file', HTMLInputElement), byId('editor', HTMLElement), (files) => {
      attempt(() => review(files));
    });
    this.listenToKeys();
  }

  /** Brings the tab up with the first field in these screenshots, and offers the others. */
  async openPictures(files: File[]): Promise<void> {
    if (files.length > MAX_PICTURES)
      throw new Error(`The editor takes at most ${counted(MAX_PICTURES, 'screenshot')}.`);
    const choices: HTMLButtonElement[] = [];
    const faults: string[] = [];
    for (const file of files) {
      const fields = await readPicture(file).catch((error: unknown) => void faults.push(messageOf(error)));
      fields?.forEach(({ board, piece, next, level, lines }, index) => {
        const { piece: oldPiece = '', level: oldLevel = '' } = this.position;
        const seen = { board, piece: piece ?? oldPiece, next: next ?? '', level: String(level ?? oldLevel) };
        const unseen = Object.entries({ piece, next, level, lines }).filter(([, value]) => value === undefined);
        const name = fields.length > 1 ? `${file.name}, field ${index + 1}` : file.name;
        const choose = () => {
          this.change({ ...seen, lines: String(lines ?? 0), played: '' });
          const note = unseen.length > 0 ? ` Not seen: ${unseen.map(([what]) => what).join(', ')}.` : '';
          this.offer(`From ${name}.${note}`, choices);
        };
        choices.push(button(name, choose));
      });
    }
    if (choices[0]) {
      choices[0].click();
      go(addressOf('editor'));
    }
    if (faults.length > 0) throw new Error(faults.join('; '));
  }

  private offer(note: string, choices: HTMLElement[] = []): void {
    this.found.replaceChildren(note, ...(choices.length > 1 ? choices : []));
  }

  /** From a link. What it leaves out takes its default. */
  private async open(fields: Settings): Promise<void> {
    const { board = EMPTY } = fields;
    const position = this.fill({ ...fields, ...(isBoard(board) ? { board } : await this.read(board)) });
    const refused = Object.keys(fields).filter((name) => name !== 'board' && (position[name] ?? '') !== fields[name]);
    if (!same(position, this.position)) this.offer('');
    this.set(position);
    if (refused.length === 0) return;
    const asked = refused.slice(0, 5).map((name) => `${name}=${fields[name] ?? ''}`.slice(0, 40));
    throw new Error(`The link asks for ${asked.join(', ')}, which the editor does not offer.`);
  }

  private read(text: string): Promise<Settings> {
    return this.engine.call('readPosition', { text }).catch((error: unknown) => {
      this.rate();
      throw new Error(inWords(error));
    });
  }

  /** A link to a position, or a board in any form that `move` takes. */
  private async paste(text: string): Promise<void> {
    const [, query] = text.trim().split('#editor?');
    if (query) await this.open(Object.fromEntries(new URLSearchParams(query)));
    else this.change(text.trim() ? await this.read(text) : { board: EMPTY });
  }

  /** Returns what the form then holds. A value that a field does not take leaves its default. */
  private fill(position: Settings): Settings {
    this.form.reset();
    for (const [name, value] of Object.entries(position)) {
      const field = this.form.elements.namedItem(name);
      if (field instanceof HTMLInputElement && field.type === 'checkbox') {
        field.checked = value === 'true';
      } else if (field instanceof HTMLInputElement || field instanceof HTMLSelectElement) {
        const before = field.value;
        field.value = value;
        if (field.value !== value) field.value = before;
      }
    }
    this.text.value = position.board ?? '';
    return fieldsOf(this.form);
  }

  private change(fields: Settings, goesOn = false): void {
    this.set(this.fill({ ...this.position, ...fields }), goesOn);
  }

  /** Takes what the form holds as the position. One stroke is one step to undo. */
  private set(position: Settings, goesOn = false): void {
    if (!goesOn && !same(position, this.position)) {
      this.past.splice(0, this.past.push(this.position) - MAX_UNDO);
      this.future.length = 0;
    }
    this.position = position;
    this.rate();
  }

  private travel(from: Settings[], to: Settings[]): void {
    const position = from.pop();
    if (!position) return;
    to.push(this.position);
    this.set(this.fill(position), true);
  }

  private listenToKeys(): void {
    const isForText = ({ target }: Event) => target instanceof Element && target.matches('textarea, [type=number]');
    addEventListener('keydown', (event) => {
      const key = event.key.toLowerCase();
      if (!this.visible || !(event.ctrlKey || event.metaKey) || isForText(event) || !['z', 'y'].includes(key)) return;
      event.preventDefault();
      (key === 'y' || event.shiftKey ? this.redoButton : this.undoButton).click();
    });
    addEventListener('paste', (event) => {
      const [files, text] = [[...(event.clipboardData?.files ?? [])], event.clipboardData?.getData('text')];
      if (!this.visible || (isForText(event) && event.target !== this.text)) return;
      event.preventDefault();
      if (files.length > 0 && files.every(isPicture)) attempt(() => this.openPictures(files));
      else if (text) attempt(() => this.paste(text));
    });
  }

  private get hash(): string {
    return `#editor?${new URLSearchParams(Object.entries(this.position).filter(([, value]) => value)).toString()}`;
  }

  private async copyLink(): Promise<void> {
    const link = location.href.replace(/[?#].*/, '') + this.hash;
    try {
      await navigator.clipboard.writeText(link);
      setText(this.status, 'The link to this position is copied.');
    } catch {
      setText(this.status, "The browser keeps its clipboard shut; the address bar holds this position's link.");
    }
  }

  /** Changes that come while the engine is busy are rated together, afterwards. */
  private rate(): void {
    const { position } = this;
    this.undoButton.disabled = this.past.length === 0;
    this.redoButton.disabled = this.future.length === 0;
    this.board.show(position.board, []);
    byId('editor-rating', HTMLElement).classList.add('stale');
    // Browsers limit how often the address may change, and a drag would pass that.
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => {
      if (location.hash.startsWith('#editor')) history.replaceState(history.state, '', this.hash);
    }, 150);
    if (this.rating) return;
    this.rating = true;
    void this.ask(position).then((verdicts) => {
      this.rating = false;
      if (position === this.position) this.show(verdicts);
      else this.rate();
    });
  }

  /** A position that makes no sense is part of drawing, so its fault is told beside the board. */
  private async ask(settings: Settings): Promise<Verdicts | string> {
    try {
      await this.engine.use(playerNamed(settings.player ?? ''));
      return await this.engine.call('rate', { settings });
    } catch (error) {
      // The move that was played is marked for as long as it fits.
      return settings.played ? this.ask({ ...settings, played: '' }) : inWords(error);
    }
  }

  private show(verdicts: Verdicts | string): void {
    byId('editor-rating', HTMLElement).classList.remove('stale');
    if (typeof verdicts === 'string') {
      this.verdict.clear();
      setText(this.status, verdicts);
      return;
    }
    this.verdict.show(verdicts);
    const [best, { played }] = [verdicts.moves[0]?.cells, verdicts];
    const marks: Mark[] = [];
    if (played) marks.push({ cells: played.cells, colour: played.grade === 'best' ? PLAYED_COLOUR : colourOf(played) });
    if (played) marks.push(...followUpMarks(played.follow_up, verdicts.board, played.best));
    if (best) marks.push({ cells: best, colour: BEST_COLOUR, outline: true });
    this.board.show(this.position.board, marks);
    const marked = played ? `Played: ${columnsOf(played.cells)}. ` : '';
    setText(this.status, best ? `${marked}Best: ${columnsOf(best)}.` : 'The piece has no move.');
  }
}
