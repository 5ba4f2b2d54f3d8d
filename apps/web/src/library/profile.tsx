// One person: their strength over time, their bests, their hands and their habits.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

import { openKept } from '../review/stored';
import { withEngine } from '../shared/engine/engine';
import { Cancelled } from '../shared/engine/failure';
import { sumUp } from '../shared/engine/judging';
import type { GameFigures, PlayerSummary } from '../shared/engine/results';
import { type KeptEntry, keptGame, YOU } from '../shared/library/library';
import { MAX_NAME_LENGTH, nameOf, rename } from '../shared/library/people';
import { attempt } from '../shared/notice';
import { addressOf, go } from '../shared/router';
import { Button } from '../shared/ui/buttons';
import { TextBox } from '../shared/ui/fields';
import { HandsFigures } from '../shared/ui/hands';
import { Figure } from '../shared/ui/parts';
import { Breakdown, Habits, Strength } from '../shared/ui/summary';
import { Trend } from '../shared/ui/trend';
import { useAnswer } from '../shared/ui/use_answer';
import { accuracyText, percent, whole } from '../shared/words';

export type Row = KeptEntry & { title: string };

/** A large library takes seconds to sum up. */
let latest: { key: string; summary?: PlayerSummary } | undefined;

async function summaryOf(key: string, rows: Row[], signal: AbortSignal): Promise<PlayerSummary | undefined> {
  async function* games() {
    for (const { id } of rows) {
      if (signal.aborted) throw new Cancelled();
      yield { json: (await keptGame(id)).json, person: YOU };
    }
  }
  if (latest?.key !== key)
    latest = { key, summary: (await withEngine((engine) => sumUp(engine, games()))).summary.players[0] };
  return latest.summary;
}

function Name({ person }: { person: string }): VNode {
  const [typing, setTyping] = useState(false);
  const commit = (name: string) => {
    setTyping(false);
    if (name) attempt(async () => go(addressOf('library', { person: await rename(person, name) }), 'replace'));
  };
  return (
    <div class="buttons">
      {typing ? (
        <TextBox aria-label="Name" maxLength={MAX_NAME_LENGTH} value={nameOf(person)} commit={commit} />
      ) : (
        <h2>{nameOf(person)}</h2>
      )}
      <Button class="plain quiet" action={() => setTyping(!typing)}>
        {typing ? 'Done' : 'Rename'}
      </Button>
    </div>
  );
}

/** A short game would win the rates. */
const LINES_FOR_A_RATE = 30;

function Bests({ rows }: { rows: Row[] }): VNode {
  const rate = (game: GameFigures, value: number | null) => (game.lines >= LINES_FOR_A_RATE ? value : null);
  const bests: [string, (game: GameFigures) => number | null | undefined, (value: number) => string][] = [
    ['Best score', ({ points }) => points, whole],
    ['Most lines', ({ lines }) => lines, whole],
    ['Best transition', ({ statistics }: Partial<GameFigures>) => statistics?.transition_score, whole],
    ['Best tetris rate', (game) => rate(game, game.tetris_rate), percent],
    ['Best accuracy', (game) => rate(game, game.accuracy), accuracyText],
  ];
  return (
    <dl class="tiles">
      {bests.map(([name, measure, text]) => {
        const [best] = rows
          .flatMap(({ id, figures }) => {
            const value = measure(figures);
            return value ? [{ id, value }] : [];
          })
          .sort((one, other) => other.value - one.value);
        return (
          best && (
            <Figure name={name}>
              <a href={addressOf('review', { game: best.id })}>{text(best.value)}</a>
            </Figure>
          )
        );
      })}
    </dl>
  );
}

export function Profile({ person, rows }: { person: string; rows: Row[] }): VNode {
  const key = rows.map(({ id, size, figures }) => [id, size, figures.accuracy].join()).join();
  const { value: summary, stale } = useAnswer(key, (signal) => summaryOf(key, rows, signal));
  const open = (game: number, move?: number) => openKept(rows[game]?.id ?? '', move);
  return (
    <>
      <section class={stale ? 'card profile stale' : 'card profile'}>
        <div class="facts">
          <Name person={person} />
          <dl class="headline">
            <Strength of={summary ?? { strength: null, strength_ci95: null }} />
            <Figure name="Accuracy">{accuracyText(summary?.accuracy ?? null)}</Figure>
            <Figure name="Games">{whole(rows.length)}</Figure>
          </dl>
          <Bests rows={rows} />
          {summary?.hands && <HandsFigures hands={summary.hands} />}
        </div>
        {rows.length > 1 ? (
          <div class="course">
            <Trend
              games={rows.map(({ figures }) => figures)}
              titles={rows.map(({ title }) => title)}
              pick={(game) => attempt(() => open(game))}
            />
            <p class="quiet">{summary?.trend.text}</p>
          </div>
        ) : (
          <p class="quiet course">With a second game, a graph here shows the strength over time.</p>
        )}
      </section>
      {summary && (
        <section class={stale ? 'card stale' : 'card'} inert={stale}>
          <h2>{person === YOU ? 'What to work on' : 'Their weak spots'}</h2>
          <Habits of={summary} open={({ game, move }) => open(game, move)} drills={person === YOU} />
          <Breakdown of={summary} />
        </section>
      )}
    </>
  );
}
