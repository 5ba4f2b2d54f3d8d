import {
  Chart,
  type ChartDataset,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  type ScatterDataPoint as Point,
  Tooltip,
} from 'chart.js';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

import { paletteOf } from './paint';

Chart.register(LineController, LineElement, PointElement, LinearScale, Filler, Legend, Tooltip);

export type { Point };

/** Its colours may be the page's own, such as `var(--best)`. */
export type Series = ChartDataset<'line', Point[]> & { colour: string | string[] };

interface Axis {
  title?: string;
  text?: (value: number) => string;
  min?: number;
  max?: number;
  /** The ticks are whole multiples of it. */
  step?: number;
}

export interface Plot {
  series: Series[];
  x?: Axis;
  y?: Axis;
  legend?: boolean;
  /** What to say of the point nearest to the pointer. */
  tip?: (point: Point) => string | string[];
}

interface LineChartProps {
  label: string;
  /** The chart is drawn anew when this is another object. */
  plot: Plot;
  /** A line across the chart, which moves without drawing it anew. */
  cursor?: number;
  pick?: (x: number) => void;
}

function chartOf(
  canvas: HTMLCanvasElement,
  { series, x = {}, y = {}, legend = false, tip }: Plot,
  onArea: (chart: Chart) => void,
) {
  const palette = paletteOf(canvas);
  const [color, line] = [palette('var(--quiet)'), palette('var(--raised)')];
  Chart.defaults.font.family = getComputedStyle(canvas).fontFamily;
  const scaleOf = ({ title, text, min, max, step }: Axis, maxTicksLimit: number) => ({
    type: 'linear' as const,
    min,
    max,
    title: { display: title !== undefined, text: title, color },
    grid: { color: line, drawTicks: false, drawBorder: false },
    ticks: {
      color,
      maxTicksLimit,
      maxRotation: 0,
      padding: 5,
      precision: 0,
      stepSize: step,
      includeBounds: false,
      ...(text && { callback: (value: number | string) => text(Number(value)) }),
    },
  });
  const datasets = series.map(({ colour, data, ...rest }) => {
    const colours = typeof colour === 'string' ? palette(colour) : colour.map(palette);
    return { borderColor: colours, backgroundColor: colours, borderWidth: 2, pointRadius: 0, data: [...data], ...rest };
  });
  const title = ([item]: { raw: unknown }[]) => tip?.(item?.raw as Point) ?? '';
  return new Chart(canvas, {
    type: 'line',
    data: { datasets },
    plugins: [{ id: 'area', afterLayout: onArea }],
    options: {
      animation: false,
      maintainAspectRatio: false,
      locale: 'en-US',
      interaction: { mode: 'nearest', axis: 'x', intersect: false },
      plugins: {
        // The legend's line is a flat box. At this width, the dashes of its two sides coincide.
        legend: { display: legend, align: 'end', labels: { color, boxHeight: 0, boxWidth: 33 } },
        tooltip: tip ? { callbacks: { title, label: () => '' }, titleMarginBottom: 0 } : {},
      },
      scales: { x: { ...scaleOf(x, 7), bounds: 'data' }, y: scaleOf(y, 6) },
    },
  });
}

export function LineChart({ label, plot, cursor, pick }: LineChartProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [laidOut, setLaidOut] = useState<{ chart: Chart }>();
  useLayoutEffect(() => {
    const chart =
      canvas.current &&
      chartOf(canvas.current, plot, (each) => {
        setLaidOut({ chart: each });
      });
    return () => chart?.destroy();
  }, [plot]);
  const { scales, chartArea } = laidOut?.chart ?? {};
  const follow = ({ buttons, offsetX }: PointerEvent) => {
    const x = scales?.x?.getValueForPixel(offsetX);
    if (buttons === 1 && x !== undefined) pick?.(x);
  };
  return (
    <div class={pick ? 'chart pickable' : 'chart'}>
      <canvas ref={canvas} role="img" aria-label={label} onPointerDown={follow} onPointerMove={follow} />
      {cursor !== undefined && chartArea && (
        <i
          class="cursor"
          style={{ left: scales?.x?.getPixelForValue(cursor), top: chartArea.top, height: chartArea.height }}
        />
      )}
    </div>
  );
}
