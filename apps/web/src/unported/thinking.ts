import type { NetworkView, Term, Thought } from '../shared/engine/protocol';
import { percent, whole } from '../shared/words';
import { BEST_COLOUR, BoardView, columnsOf, cropTo } from './board';
import { el } from './dom';

const LISTED_MOVES = 6;
const INPUT_SIZE = 20;
const ACTION_COLUMNS = 11;
const PLANES = ['stack and piece', 'holes, and any next and speed'];
const RUNNER_UP_COLOUR = '#8fa8ff';

function signed(value: number, digits: number): string {
  const size = digits === 0 ? whole(Math.abs(value)) : Math.abs(value).toFixed(digits);
  return `${/[1-9]/.test(size) ? (value < 0 ? '−' : '+') : ''}${size}`;
}

/** A table of signed amounts, each with a bar that grows from the middle. */
export function barTable(headings: string[], rows: { cells: string[]; amount: number }[]): HTMLElement {
  const largest = Math.max(...rows.map(({ amount }) => Math.abs(amount)), Number.MIN_VALUE);
  const body = rows.map(({ cells: [name = '', ...others], amount }) => {
    const bar = el('span', { class: amount < 0 ? 'bar against' : 'bar' });
    bar.style.width = `${(50 * Math.abs(amount)) / largest}%`;
    const cells = [...others, signed(amount, 2)].map((cell) => el('td', {}, cell));
    return el('tr', {}, el('th', { scope: 'row' }, name.replaceAll('_', ' ')), ...cells, el('td', {}, bar));
  });
  const head = el('tr', {}, ...headings.map((heading) => el('th', { scope: 'col' }, heading)), el('td'));
  return el('table', { class: 'bars' }, el('thead', {}, head), el('tbody', {}, ...body));
}

function termTable(terms: Term[]): HTMLElement {
  const rows = terms.map(({ name, value, amount }) => ({ cells: [name, String(value ?? '')], amount }));
  return barTable(['Feature', 'Value', 'Weighted'], rows);
}

function inputPicture(input: string, plane: number): HTMLElement {
  const size = String(INPUT_SIZE);
  const label = "The network's input";
  const canvas = el('canvas', { class: 'network-input', width: size, height: size, role: 'img', 'aria-label': label });
  const context = canvas.getContext('2d');
  for (let index = 0; context && index < input.length; index++) {
    const column = index % INPUT_SIZE;
    const inField = column >= INPUT_SIZE / 4 && column < (3 * INPUT_SIZE) / 4;
    context.fillStyle = input[index] === '1' ? '#e8ecf4' : inField ? '#070a14' : '#1b2340';
    context.fillRect(column, Math.floor(index / INPUT_SIZE), 1, 1);
  }
  return el('div', { class: 'quiet' }, canvas, PLANES[plane]);
}

function outputTable({ outputs, chosen }: NetworkView): HTMLElement {
  const columns = [...Array(ACTION_COLUMNS).keys()];
  const rows = [0, 1, 2, 3].map((rotation) => {
    const cells = columns.map((column) => {
      const action = ACTION_COLUMNS * rotation + column;
      const chance = outputs[action] ?? 0;
      const cell = el('td', action === chosen ? { class: 'chosen' } : {}, chance < 0.005 ? '' : whole(100 * chance));
      cell.title = `Action ${action}: ${percent(chance)}`;
      cell.style.setProperty('--heat', String(Math.sqrt(chance)));
      return cell;
    });
    return el('tr', {}, el('th', { scope: 'row' }, String(rotation)), ...cells);
  });
  const head = el('tr', {}, el('th'), ...columns.map((column) => el('th', { scope: 'col' }, String(column))));
  return el('table', { class: 'outputs' }, el('thead', {}, head), el('tbody', {}, ...rows));
}

/** What a player made of one position. */
export class ThinkingView {
  private readonly moves = Array.from({ length: LISTED_MOVES }, (_, rank) => {
    const [board, caption] = [new BoardView(`Move ${rank + 1}`), el('span')];
    return { board, caption, item: el('li', {}, board.canvas, caption) };
  });
  private readonly heading = el('h3');
  private readonly list = el('ol', { class: 'candidates' }, ...this.moves.map(({ item }) => item));
  private readonly details = el('div');

  constructor(private readonly parent: HTMLElement) {}

  clear(): void {
    for (const part of [this.heading, this.list, this.details]) part.remove();
  }

  show(thought: Thought): void {
    if (!this.list.isConnected) this.parent.append(this.heading, this.list, this.details);
    const { network, terms } = thought;
    this.showMoves(thought, network ? 0 : terms ? LISTED_MOVES / 2 : LISTED_MOVES);
    this.details.replaceChildren();
    if (terms) this.details.append(el('h3', {}, 'The terms of the best move'), termTable(terms));
    if (network) {
      this.details.append(
        el('h3', {}, 'What it sees: 20 x 20, gaps filled'),
        el('div', { class: 'planes' }, ...network.planes.map(inputPicture)),
        el('h3', {}, '44 outputs in %, rotation by column'),
        outputTable(network),
      );
    }
  }

  private showMoves({ board: blocks, moves, inPoints }: Thought, count: number): void {
    const shown = moves.slice(0, count);
    const crop = cropTo(
      blocks,
      shown.map(({ cells }) => cells),
      14,
    );
    this.heading.hidden = count === 0 && moves.length > 0;
    this.heading.textContent =
      moves.length === 0 ? 'No move: the game is lost' : `The best moves, ${inPoints ? 'in points' : 'by rating'}`;
    this.moves.forEach(({ board, caption, item }, rank) => {
      const move = shown[rank];
      item.hidden = !move;
      if (!move) return;
      board.setCrop(crop);
      board.draw({ blocks, marks: [{ cells: move.cells, colour: rank === 0 ? BEST_COLOUR : RUNNER_UP_COLOUR }] });
      board.canvas.ariaLabel = columnsOf(move.cells);
      caption.textContent = rank === 0 ? 'best' : signed(move.rating - (shown[0]?.rating ?? 0), inPoints ? 0 : 2);
    });
  }
}
