import type { GameReview, MoveReview } from '../shared/engine/coach_protocol';
import { axisTitle, Chart } from '../unported/chart';
import { el } from '../unported/dom';
import { colourOf, KINDS } from '../unported/grades';

const MAX_BARS = innerWidth < 640 ? 100 : 300;
// So that one disaster does not flatten the rest.
const TOP_WEIGHT = 1.5;

interface Bar {
  index: number;
  move: MoveReview;
  gap: boolean;
}

/** What each move of a game cost. In a long game a bar stands for several moves, and shows the costliest. */
export class LossChart {
  private readonly canvas = el('canvas', { role: 'img', 'aria-label': 'A chart of the cost of each move' });
  readonly element = el('div', { class: 'chart losses' }, this.canvas);
  private readonly bars: Bar[] = [];
  private readonly movesPerBar: number;
  private chart: Chart | undefined;
  private marked = 0;

  constructor(
    private readonly game: GameReview,
    private readonly onPick: (index: number) => void,
  ) {
    this.movesPerBar = Math.ceil(game.moves.length / MAX_BARS);
    game.moves.forEach((move, index) => {
      const bar = (this.bars[Math.floor(index / this.movesPerBar)] ??= { index, move, gap: false });
      if (move.weight > bar.move.weight) Object.assign(bar, { index, move });
      bar.gap ||= move.after_gap;
    });
  }

  /** The first call draws the chart, and needs the element to be in the page. */
  mark(index: number): void {
    this.marked = Math.floor(index / this.movesPerBar);
    (this.chart ??= this.build()).draw();
  }

  close(): void {
    this.chart?.destroy();
  }

  private build(): Chart {
    const { bars } = this;
    const hasGaps = this.game.gaps > 0;
    const cursor = {
      id: 'cursor',
      beforeDatasetsDraw: ({ ctx, chartArea, scales }: Chart) => {
        const x = scales.x?.getPixelForValue(this.marked) ?? 0;
        ctx.fillStyle = '#ffffff26';
        ctx.fillRect(x - 4, chartArea.top, 8, chartArea.height);
      },
    };
    const losses = {
      data: bars.map(({ move }) => Math.min(move.weight, TOP_WEIGHT)),
      backgroundColor: bars.map(({ move }) => colourOf(move)),
      barPercentage: 1,
      categoryPercentage: 0.9,
    };
    const gaps = {
      type: 'line' as const,
      label: 'Gap: pieces that were not seen',
      data: bars.map(({ gap }) => (gap ? 0 : NaN)),
      showLine: false,
      pointStyle: 'crossRot' as const,
      pointRadius: 6,
      borderColor: '#ffffff',
      borderWidth: 2,
      order: -1,
    };
    const verdict = (move?: MoveReview) => [move?.grade, move?.kind && KINDS[move.kind]].filter(Boolean).join(', ');
    return new Chart(this.canvas, {
      type: 'bar',
      data: { labels: bars.map(({ index }) => index + 1), datasets: hasGaps ? [losses, gaps] : [losses] },
      plugins: [cursor],
      options: {
        interaction: { mode: 'index', intersect: false },
        onClick: (_event, [clicked]) => {
          if (clicked) this.onPick(bars[clicked.index]?.index ?? 0);
        },
        plugins: {
          legend: { display: hasGaps, labels: { usePointStyle: true, filter: (item) => item.datasetIndex === 1 } },
          tooltip: {
            filter: (item) => item.datasetIndex === 0,
            callbacks: {
              title: ([item]) => `Move ${item?.label ?? ''}`,
              label: ({ dataIndex }) => verdict(bars[dataIndex]?.move),
            },
          },
        },
        scales: {
          x: { grid: { display: false }, ticks: { maxTicksLimit: 10, maxRotation: 0 } },
          y: { title: axisTitle('Cost'), min: 0, suggestedMax: 0.5, ticks: { maxTicksLimit: 4 } },
        },
      },
    });
  }
}
