import type { CanvasHTMLAttributes, ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

import { type Cell, COLUMNS, columnsOf, type Crop, cropTo, middleOf, ROWS, SPAWNS, WHOLE_FIELD } from '../cells';
import { type Mark, paint, paletteOf, type Picture } from './paint';

export type { Mark, Picture };

type BoardProps = { picture: Picture; label: string } & CanvasHTMLAttributes;

/** As wide as its parent, with a whole number of device pixels to a cell so that it stays sharp. */
export function Board({ picture, label, ...attributes }: BoardProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const latest = useRef({ picture, width: 0 }).current;
  const { rows, columns } = picture.crop ?? WHOLE_FIELD;
  latest.picture = picture;
  const repaint = () => {
    const { current } = canvas;
    const crop = latest.picture.crop ?? WHOLE_FIELD;
    const cell = Math.ceil((latest.width * devicePixelRatio) / crop.columns);
    const pen = cell > 0 && current?.getContext('2d', { alpha: false });
    if (!current || !pen) return;
    if (current.width !== crop.columns * cell) current.width = crop.columns * cell;
    if (current.height !== crop.rows * cell) current.height = crop.rows * cell;
    paint(pen, latest.picture, cell, paletteOf(current));
  };
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      latest.width = entry?.contentRect.width ?? 0;
      repaint();
    });
    if (canvas.current) observer.observe(canvas.current);
    return observer.disconnect.bind(observer);
  }, []);
  useLayoutEffect(repaint, [JSON.stringify(picture)]);
  const style = { aspectRatio: `${columns} / ${rows}` };
  return <canvas ref={canvas} class="board" role="img" aria-label={label} style={style} {...attributes} />;
}

/** Where a pointer is over a whole field, in cells. */
export function pointIn({ currentTarget, offsetX, offsetY }: MouseEvent): Cell {
  const { clientHeight, clientWidth } = currentTarget as HTMLElement;
  return [(ROWS * offsetY) / clientHeight, (COLUMNS * offsetX) / clientWidth];
}

/** The columns' numbers, which the reasons refer to. */
export const Ruler = (): VNode => (
  <span class="ruler" aria-hidden="true">
    {Array.from({ length: COLUMNS }, (_, column) => (
      <span>{column + 1}</span>
    ))}
  </span>
);

/** The frame round a large board. */
export const Well = ({ children }: { children: ComponentChildren }): VNode => <div class="field">{children}</div>;

/** A piece, by its letter, as the next box shows it. */
export function Preview({
  piece,
  colour = 'var(--text)',
}: {
  piece: string | null | undefined;
  colour?: string;
}): VNode {
  const cells = SPAWNS[piece ?? ''];
  const [row, column] = middleOf(cells ?? '0:0');
  const crop = { top: row - 1.5, left: column - 2.5, rows: 3, columns: 5 };
  return <Board label={piece ?? 'Not known'} picture={{ blocks: '', crop, marks: cells ? [{ cells, colour }] : [] }} />;
}

/** A small picture of one move, by default from the top of the stack down. */
export function Thumbnail({ blocks, mark, crop }: { blocks: string; mark: Mark; crop?: Crop }): VNode {
  const picture = { blocks, marks: [mark], crop: crop ?? cropTo(blocks, [mark.cells], 6) };
  return <Board label={columnsOf(mark.cells)} picture={picture} />;
}
