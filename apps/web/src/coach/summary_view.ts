import type { Band, Habit, Kind, Place, Summary } from '../shared/engine/coach_protocol';
import { counted } from '../shared/words';
import { Chart } from '../unported/chart';
import { button, el } from '../unported/dom';
import { accuracyText, KINDS } from '../unported/grades';

export interface SummaryActions {
  /** Brings up a game, at a move if there is one. */
  open: (place: Place) => void;
  drill?: (habit: Habit) => void;
}

/** Accuracy as a ring that fills. */
export function dial(accuracy: number | null, name = 'Accuracy'): HTMLElement {
  const parts = [el('dt', {}, name), el('dd', {}, accuracyText(accuracy))];
  const element = el('dl', { class: 'dial' }, el('div', { 'data-figure': name }, ...parts));
  element.style.setProperty('--share', String(accuracy ?? 0));
  return element;
}

function meters(heading: string, rows: { name: string; share: number; value: string; note: string }[]): HTMLElement {
  const body = rows.map(({ name, share, value, note }) => {
    const meter = el('span', { class: 'meter' });
    meter.style.setProperty('--share', String(share));
    const cells = [el('td', {}, meter), el('td', {}, value), el('td', { class: 'quiet' }, note)];
    return el('tr', {}, el('th', { scope: 'row' }, name), ...cells);
  });
  return el('table', { class: 'meters' }, el('caption', {}, el('h3', {}, heading)), el('tbody', {}, ...body));
}

function bandMeters(heading: string, bands: Band[]): HTMLElement {
  return meters(
    heading,
    bands.map(({ label, moves, accuracy }) => ({
      name: label,
      share: accuracy ?? 0,
      value: accuracyText(accuracy),
      note: counted(moves, 'move'),
    })),
  );
}

function kindMeters({ kinds }: Summary): HTMLElement {
  const costs = Object.entries(kinds).sort(([, left], [, right]) => right.cost - left.cost);
  const most = Math.max(costs[0]?.[1].cost ?? 0, Number.MIN_VALUE);
  const rows = costs.map(([kind, { count, cost }]) => ({
    name: KINDS[kind as Kind],
    share: cost / most,
    value: count > 0 ? `−${accuracyText(cost)}` : '',
    note: count > 0 ? counted(count, 'time') : 'never',
  }));
  const table = meters('Accuracy lost, by kind of error', rows);
  table.classList.add('costs');
  return table;
}

function habitCard(habit: Habit, { open, drill }: SummaryActions): HTMLElement {
  const examples = habit.examples.map((place, index) =>
    button(index === 0 ? 'See the worst' : `#${index + 1}`, open.bind(null, place), {
      title: `Move ${place.move + 1}`,
    }),
  );
  return el(
    'li',
    {},
    el('b', {}, habit.text),
    el('p', { class: 'quiet' }, `${counted(habit.count, 'time')}, for ${accuracyText(habit.cost)} of accuracy`),
    el('p', {}, habit.advice),
    el('div', { class: 'buttons' }, ...examples, drill && button('Drill it', drill.bind(null, habit))),
  );
}

/** What one game or many have in common: the habits, the kinds, where accuracy falls, and the trend. */
export class SummaryView {
  readonly element: HTMLElement;
  private readonly canvas = el('canvas', { role: 'img', 'aria-label': 'A chart of the accuracy of each game' });
  private chart: Chart | undefined;

  constructor(
    private readonly summary: Summary,
    private readonly titles: string[],
    private readonly actions: SummaryActions,
  ) {
    const { games, moves, accuracy, habits, trend } = summary;
    const overall = el(
      'div',
      { class: 'overall' },
      dial(accuracy, 'All games'),
      el(
        'div',
        {},
        el('h2', {}, `${counted(games, 'game')}, ${counted(moves, 'graded move')}`),
        el('p', { class: 'trend' }, trend.text),
      ),
      trend.direction !== null && el('div', { class: 'chart' }, this.canvas),
    );
    const cards = habits.map((habit) => habitCard(habit, actions));
    const tables = [
      kindMeters(summary),
      bandMeters('Accuracy by level', summary.by_level),
      bandMeters('Accuracy by stack height', summary.by_height),
    ];
    this.element = el(
      'section',
      { class: 'card summary' },
      games > 1 && overall,
      el('h2', {}, 'What to work on'),
      cards.length > 0 ? el('ol', { class: 'habits' }, ...cards) : el('p', {}, 'Nothing: no move was flagged.'),
      el('div', { class: 'breakdown' }, ...tables),
    );
  }

  /** Call once the element is in the page. */
  open(): void {
    if (this.summary.trend.direction === null) return;
    const data = this.summary.trend.accuracies.map((accuracy) => 100 * (accuracy ?? NaN));
    const line = { data, borderColor: '#3ddcb0', backgroundColor: '#3ddcb0', borderWidth: 2, spanGaps: true };
    this.chart = new Chart(this.canvas, {
      type: 'line',
      data: {
        labels: data.map((_, index) => index + 1),
        datasets: [{ ...line, pointRadius: data.length > 60 ? 1 : 3 }],
      },
      options: {
        interaction: { mode: 'index', intersect: false },
        onClick: (_event, [clicked]) => {
          // The chart still uses its canvas after this handler, and opening a game may destroy it.
          if (clicked) setTimeout(this.actions.open, 0, { game: clicked.index });
        },
        plugins: {
          legend: { display: false },
          tooltip: {
            callbacks: {
              title: ([item]) => this.titles[item?.dataIndex ?? 0] ?? '',
              label: ({ parsed }) => accuracyText(parsed.y / 100),
            },
          },
        },
        scales: {
          x: { grid: { display: false }, ticks: { maxTicksLimit: 12, maxRotation: 0 } },
          y: { ticks: { maxTicksLimit: 4, precision: 0, callback: (value) => `${value}%` } },
        },
      },
    });
  }

  close(): void {
    this.chart?.destroy();
  }
}
