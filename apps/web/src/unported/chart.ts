import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from 'chart.js';

import { el } from './dom';

Chart.register(BarController, BarElement, LineController, LineElement, PointElement);
Chart.register(CategoryScale, LinearScale, Legend, Tooltip);
Object.assign(Chart.defaults, {
  color: '#9aa6c9',
  borderColor: '#222b4a',
  animation: false,
  maintainAspectRatio: false,
  locale: 'en-US',
});
Chart.defaults.font.family = getComputedStyle(document.documentElement).fontFamily;

export { Chart };

export interface Point {
  x: number;
  y: number;
}

export function axisTitle(text: string): { display: boolean; text: string } {
  return { display: true, text };
}

/** Curves that grow while something trains. The second is dashed, so that they differ by more than colour. */
export class Curves {
  private readonly canvas = el('canvas', { role: 'img' });
  private readonly chart: Chart<'line', Point[]>;

  constructor(
    parent: HTMLElement,
    across: string,
    private readonly measure: string,
    names: string[],
  ) {
    parent.append(this.canvas);
    const datasets = names.map((label, index) => ({
      label,
      data: [],
      borderColor: index === 0 ? '#3ddcb0' : '#8fa8ff',
      borderDash: index === 0 ? [] : [6, 4],
      borderWidth: 2,
      pointRadius: 1.5,
    }));
    this.chart = new Chart(this.canvas, {
      type: 'line',
      data: { datasets },
      options: {
        interaction: { mode: 'index', intersect: false },
        // The legend's line is a flat box. At this width, the dashes of its two sides coincide.
        plugins: { legend: { align: 'end', labels: { boxHeight: 0, boxWidth: 33 } } },
        scales: {
          x: { type: 'linear', title: axisTitle(across), ticks: { precision: 0 }, bounds: 'data' },
          y: { beginAtZero: true, title: axisTitle(measure) },
        },
      },
    });
    this.show([]);
  }

  show(curves: Point[][]): void {
    this.chart.data.datasets.forEach((dataset, index) => (dataset.data = [...(curves[index] ?? [])]));
    this.canvas.ariaLabel = `A chart of ${this.measure}, with ${curves[0]?.length ?? 0} points`;
    this.chart.update();
  }
}
