// What a bot made of one position.
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

import { cropTo } from '../cells';
import type { NetworkView, Thought } from '../engine/protocol';
import { percent, signed, whole } from '../words';
import { Thumbnail } from './board';

const LISTED_MOVES = 6;
const INPUT_SIZE = 20;
const ACTION_COLUMNS = [...Array(11).keys()];
const PLANES = ['stack and piece', 'holes, and any next and speed'];

interface BarRow {
  cells: string[];
  amount: number;
}

/** A table of signed amounts, each with a bar that grows from the middle. */
export function BarTable({ headings, rows }: { headings: string[]; rows: BarRow[] }): VNode {
  const largest = Math.max(...rows.map(({ amount }) => Math.abs(amount)), Number.MIN_VALUE);
  return (
    <table class="bars">
      <thead>
        <tr>
          {headings.map((heading) => (
            <th scope="col">{heading}</th>
          ))}
          <td />
        </tr>
      </thead>
      <tbody>
        {rows.map(({ cells: [name = '', ...others], amount }) => (
          <tr>
            <th scope="row">{name.replaceAll('_', ' ')}</th>
            {[...others, signed(amount, 2)].map((cell) => (
              <td>{cell}</td>
            ))}
            <td>
              <span
                class={amount < 0 ? 'bar against' : 'bar'}
                style={{ width: `${(50 * Math.abs(amount)) / largest}%` }}
              />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Plane({ pixels }: { pixels: string }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext('2d');
    for (let index = 0; pen && index < pixels.length; index++) {
      const column = index % INPUT_SIZE;
      const inField = column >= INPUT_SIZE / 4 && column < (3 * INPUT_SIZE) / 4;
      pen.fillStyle = pixels[index] === '1' ? '#e8ecf4' : inField ? '#070a14' : '#1b2340';
      pen.fillRect(column, Math.floor(index / INPUT_SIZE), 1, 1);
    }
  }, [pixels]);
  return (
    <canvas
      ref={canvas}
      class="network-input"
      width={INPUT_SIZE}
      height={INPUT_SIZE}
      role="img"
      aria-label="What the bot sees"
    />
  );
}

function Outputs({ outputs, chosen }: NetworkView): VNode {
  const cellOf = (action: number) => {
    const chance = outputs[action] ?? 0;
    return (
      <td class={action === chosen ? 'chosen' : ''} title={percent(chance)} style={{ '--heat': Math.sqrt(chance) }}>
        {chance < 0.005 ? '' : whole(100 * chance)}
      </td>
    );
  };
  return (
    <table class="outputs">
      <thead>
        <tr>
          <th>
            <span class="unseen">Turns</span>
          </th>
          {ACTION_COLUMNS.map((column) => (
            <th scope="col">{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[0, 1, 2, 3].map((turns) => (
          <tr>
            <th scope="row">{turns}</th>
            {ACTION_COLUMNS.map((column) => cellOf(ACTION_COLUMNS.length * turns + column))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A formula's terms, or a network's picture and outputs. Nothing for other bots. */
export const InnerParts = ({ terms, network }: Thought): VNode => (
  <>
    {terms && <h3>How the best move adds up</h3>}
    {terms && (
      <BarTable
        headings={['It counts', 'Found', 'Worth']}
        rows={terms.map(({ name, value, amount }) => ({ cells: [name, String(value ?? '')], amount }))}
      />
    )}
    {network && (
      <>
        <h3>What it sees: 20 x 20, gaps filled</h3>
        <div class="planes">
          {network.planes.map((pixels, plane) => (
            <div class="quiet">
              <Plane pixels={pixels} />
              {PLANES[plane]}
            </div>
          ))}
        </div>
        <h3>Its 44 choices in %, turns by column</h3>
        <Outputs {...network} />
      </>
    )}
  </>
);

export function Thinking({ thought }: { thought: Thought }): VNode {
  const { board, moves, inPoints, network, terms } = thought;
  const shown = moves.slice(0, network ? 0 : terms ? LISTED_MOVES / 2 : LISTED_MOVES);
  const crop = cropTo(
    board,
    shown.map(({ cells }) => cells),
    14,
  );
  return (
    <>
      {moves.length === 0 && <h3>No move: the game is lost</h3>}
      {shown.length > 0 && <h3>The best moves{inPoints && ', in points'}</h3>}
      <ol class="candidates">
        {shown.map(({ cells, rating }, rank) => (
          <li>
            <Thumbnail
              blocks={board}
              mark={{ cells, colour: rank === 0 ? 'var(--best)' : 'var(--good)' }}
              crop={crop}
            />
            {rank === 0 ? 'best' : signed(rating - (shown[0]?.rating ?? 0), inPoints ? 0 : 2)}
          </li>
        ))}
      </ol>
      <InnerParts {...thought} />
    </>
  );
}
