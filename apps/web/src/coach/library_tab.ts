import { Engine, withEngine } from '../shared/engine/engine';
import { Cancelled, messageOf } from '../shared/engine/failure';
import { sumUp } from '../shared/engine/judging';
import { saveFile } from '../shared/files';
import { remove, entries, type KeptEntry, keptGame, libraryStorage } from '../shared/library/library';
import { exportOf, type Imported, importInto } from '../shared/library/library_file';
import { attempt, showError } from '../shared/notice';
import { addressOf, go } from '../shared/router';
import { counted, whole } from '../shared/words';
import { button, byId, el, setText } from '../unported/dom';
import { onClick, onFiles } from '../unported/forms';
import { accuracyText, handsText, titleOf } from '../unported/grades';
import { onTab } from '../unported/tabs';
import { isSavedReview } from './inputs';
import type { ReviewTab } from './review_tab';
import { warningsOf } from './review_view';
import { SummaryView } from './summary_view';

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const HEADINGS = ['Game', 'Accuracy', 'Points', 'Lines', 'Hands', 'Date', ''];

interface Row extends KeptEntry {
  title: string;
}

/** The Library tab: the games that were reviewed here, and what they have in common. */
export class LibraryTab {
  private readonly status = byId('library-status', HTMLElement);
  private readonly search = byId('library-search', HTMLInputElement);
  private readonly summarySlot = byId('library-summary', HTMLElement);
  private readonly exportButton = onClick('library-export', () => this.export());
  private readonly removeButton = onClick('library-remove', () => this.remove(this.rows));
  private readonly engine = new Engine();

  private visible = false;
  private rows: Row[] = [];
  private faults: string[] = [];
  private summary: SummaryView | undefined;
  /** Of the games that the summary is of, or is being made of. */
  private summed = { key: '' };

  constructor(private readonly review: ReviewTab) {
    const refresh = () => {
      if (this.visible) this.refresh().catch(showError);
    };
    onTab('library', (visible) => {
      this.visible = visible;
      refresh();
    });
    entries.subscribe(refresh);
    this.search.addEventListener('input', refresh);
    onFiles(byId('library-file', HTMLInputElement), byId('library', HTMLElement), (files) => {
      attempt(() => (files.some(isSavedReview) ? this.import(files) : review.open(files)));
    });
  }

  /** Brings the tab up, and adds the games of these files. */
  async import(files: File[]): Promise<void> {
    go(addressOf('library'));
    setText(this.status, 'Importing');
    const tally: Imported = { added: 0, known: 0, faults: [] };
    for (const file of files) {
      const done = withEngine((engine) => importInto(engine, file, tally));
      await done.catch((error: unknown) => tally.faults.push(messageOf(error)));
    }
    const known = tally.known > 0 ? `; ${whole(tally.known)} already here` : '';
    setText(this.status, `Imported ${counted(tally.added, 'game')}${known}.`);
    this.faults = tally.faults;
    await this.refresh();
  }

  private async export(): Promise<void> {
    setText(this.status, 'Exporting');
    try {
      saveFile(`longbar-library-${new Date().toISOString().slice(0, 10)}.jsonl.gz`, await exportOf());
    } finally {
      setText(this.status, '');
    }
  }

  private async remove(rows: Row[]): Promise<void> {
    const what = (rows.length === 1 && rows[0]?.title) || counted(rows.length, 'game');
    if (confirm(`Remove ${what} from the library?`)) await remove(rows.map(({ id }) => id));
  }

  private async refresh(): Promise<void> {
    const kept = entries.value;
    const all = kept.map(({ figures }) => figures);
    const wanted = this.search.value.trim().toLowerCase();
    this.rows = kept
      .map((entry) => ({ ...entry, title: titleOf(entry.figures, all) }))
      .filter(({ title }) => title.toLowerCase().includes(wanted));
    const fault = libraryStorage.fault.value;
    const warnings = warningsOf(fault ? [fault, ...this.faults] : this.faults);
    byId('library-warnings', HTMLElement).replaceChildren(...warnings);
    byId('library-empty', HTMLElement).hidden = kept.length > 0;
    byId('library-games', HTMLElement).hidden = this.exportButton.disabled = kept.length === 0;
    this.removeButton.disabled = this.rows.length === 0;
    setText(this.removeButton, wanted ? 'Remove these' : 'Remove all');
    const count = `${wanted ? `${whole(this.rows.length)} of ` : ''}${counted(kept.length, 'game')}`;
    setText(byId('library-count', HTMLElement), count);
    byId('library-list', HTMLElement).replaceChildren(
      el('thead', {}, el('tr', {}, ...HEADINGS.map((heading) => el(heading ? 'th' : 'td', {}, heading)))),
      el('tbody', {}, ...this.rows.map((row) => this.lineOf(row)).reverse()),
    );
    await this.sumUp(this.rows);
  }

  private lineOf(row: Row): HTMLElement {
    const { id, title, date, figures } = row;
    const open = () => {
      attempt(() => this.review.openKept(id));
    };
    const drop = () => {
      attempt(() => this.remove([row]));
    };
    const cells = [
      el('b', {}, accuracyText(figures.accuracy)),
      whole(figures.points),
      whole(figures.lines),
      handsText(figures.limits) + (figures.limits.guess ? ', a guess' : ''),
      DATES.format(date),
      button('✕', drop, { class: 'plain', title: 'Remove', 'aria-label': `Remove ${title}` }),
    ];
    const name = el('th', { scope: 'row' }, button(title, open, { class: 'plain' }));
    return el('tr', {}, name, ...cells.map((cell) => el('td', {}, cell)));
  }

  private async sumUp(rows: Row[]): Promise<void> {
    const key = rows.map(({ id, size, figures }) => [id, size, figures.accuracy].join()).join();
    if (key === this.summed.key) return;
    const summed = (this.summed = { key });
    this.summarySlot.classList.add('stale');
    this.engine.stop();
    const isWanted = () => this.summed === summed;
    async function* games() {
      for (const { id } of rows) {
        const { json } = await keptGame(id);
        if (!isWanted()) throw new Cancelled();
        yield json;
      }
    }
    const summary = rows.length > 0 ? await sumUp(this.engine, games()) : undefined;
    this.engine.stop();
    this.summary?.close();
    const titles = rows.map(({ title }) => title);
    this.summary =
      summary &&
      new SummaryView(summary, titles, {
        open: ({ game, move }) => {
          attempt(() => this.review.openKept(rows[game]?.id ?? '', move));
        },
        drill: ({ id }) => {
          go(addressOf('drills', { only: id }));
        },
      });
    this.summarySlot.replaceChildren(...(this.summary ? [this.summary.element] : []));
    this.summarySlot.classList.remove('stale');
    this.summary?.open();
  }
}
