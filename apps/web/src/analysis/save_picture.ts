// A move as a picture to share.
import { COLUMNS, ROWS } from '../shared/cells';
import type { MoveReview, Unit } from '../shared/engine/results';
import { bytesOf, saveFile } from '../shared/files';
import { colourOf, costText, gradeOf, reasonText } from '../shared/grades';
import { paint, paletteOf } from '../shared/ui/paint';
import { capitalised, counted } from '../shared/words';
import { hasBetter, lessonPicture } from './pictures';

const CELL = 32;
const MARGIN = 32;
const TEXT_WIDTH = 440;

function linesOf(pen: CanvasRenderingContext2D, text: string): string[] {
  return text.split(' ').reduce<string[]>((lines, word) => {
    const longer = `${lines.at(-1) ?? ''} ${word}`;
    const fits = lines.length > 0 && pen.measureText(longer).width <= TEXT_WIDTH;
    return fits ? [...lines.slice(0, -1), longer] : [...lines, word];
  }, []);
}

export async function savePicture(move: MoveReview, unit: Unit, title: string): Promise<void> {
  const canvas = document.createElement('canvas');
  [canvas.width, canvas.height] = [COLUMNS * CELL + TEXT_WIDTH + 3 * MARGIN, ROWS * CELL + 2 * MARGIN];
  const pen = canvas.getContext('2d');
  if (!pen) return;
  const palette = paletteOf();
  const { fontFamily } = getComputedStyle(document.body);
  let y = 0;
  const write = (text: string, size: number, colour = 'var(--quiet)', weight = 400) => {
    pen.font = `${weight} ${size}px ${fontFamily}`;
    pen.fillStyle = palette(colour);
    for (const line of linesOf(pen, text)) pen.fillText(line, COLUMNS * CELL + MARGIN, (y += 1.35 * size), TEXT_WIDTH);
    y += 14;
  };
  pen.fillStyle = palette('var(--card)');
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.translate(MARGIN, MARGIN);
  paint(pen, lessonPicture(move), CELL, palette);
  write(title, 20);
  write(gradeOf(move) === 'ungraded' ? 'Not graded' : capitalised(move.grade), 44, colourOf(move), 700);
  write(reasonText(move), 26, 'var(--text)');
  const facts = [
    `${move.piece}, then ${move.next ?? '?'}`,
    move.level !== null && `level ${move.level}`,
    move.lines !== null && counted(move.lines, 'line'),
  ];
  write([...facts, costText(move, unit)].filter(Boolean).join(' · '), 20);
  if (hasBetter(move)) write('The best move is outlined in green.', 20, 'var(--best)');
  y = ROWS * CELL - 30;
  write('Longbar', 20, 'var(--quiet)', 700);
  const picture = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (picture) saveFile(`${title}.png`, await bytesOf(picture));
}
