import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

import { handsText } from '../shared/grades';
import { assign, remove } from '../shared/library/library';
import { addressOf } from '../shared/router';
import { Button, IconButton } from '../shared/ui/buttons';
import { PersonChooser } from '../shared/ui/person';
import { accuracyText, counted, shortScore, whole } from '../shared/words';
import type { Row } from './profile';

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const HEADINGS = ['Game', 'Points', 'Lines', 'Strength', 'Accuracy', 'Hands', 'Date', 'Player'];
const FIRST_ROWS = 50;

export const search = signal('');

async function removeAsked(rows: Row[]): Promise<void> {
  const what = (rows.length === 1 && rows[0]?.title) || counted(rows.length, 'game');
  if (confirm(`Remove ${what} from the library?`)) await remove(rows.map(({ id }) => id));
}

function GameRow({ row }: { row: Row }): VNode {
  const { id, title, date, figures, person = '' } = row;
  return (
    <tr>
      <th scope="row">
        <a href={addressOf('review', { game: id })}>{title}</a>
      </th>
      <td>{whole(figures.points)}</td>
      <td>{whole(figures.lines)}</td>
      <td>{figures.strength ? shortScore(figures.strength) : '–'}</td>
      <td>{accuracyText(figures.accuracy)}</td>
      <td>{handsText(figures.limits) + (figures.limits.guess ? ', a guess' : '')}</td>
      <td>{DATES.format(date)}</td>
      <td>
        <PersonChooser
          label={`Who played ${title}`}
          person={person}
          choose={(chosen) => assign(new Map([[id, chosen]]))}
        />
      </td>
      <td>
        <IconButton class="plain" icon="close" label={`Remove ${title}`} action={() => removeAsked([row])} />
      </td>
    </tr>
  );
}

/** The newest first. `count` is of all the person's games, before the search. */
export function Games({ rows, count }: { rows: Row[]; count: number }): VNode {
  const [limit, setLimit] = useState(FIRST_ROWS);
  return (
    <section class="card">
      <div class="toolbar">
        <h2>{`${rows.length < count ? `${whole(rows.length)} of ` : ''}${counted(count, 'game')}`}</h2>
        <div class="buttons">
          <input
            type="search"
            placeholder="Search"
            aria-label="Search the games' names"
            value={search.value}
            onInput={({ currentTarget }) => (search.value = currentTarget.value)}
          />
          <Button disabled={rows.length === 0} action={() => removeAsked(rows)}>
            {rows.length < count ? 'Remove these' : 'Remove all'}
          </Button>
        </div>
      </div>
      <table id="library-list" class="plain-table">
        <thead>
          <tr>
            {HEADINGS.map((heading) => (
              <th scope="col">{heading}</th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {rows
            .slice(-limit)
            .reverse()
            .map((row) => (
              <GameRow key={row.id} row={row} />
            ))}
        </tbody>
      </table>
      {rows.length > limit && <Button action={() => setLimit(Infinity)}>Show the older games</Button>}
    </section>
  );
}
