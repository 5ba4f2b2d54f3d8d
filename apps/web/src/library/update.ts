// Games that an earlier release judged have no strength and no forecasts until they are judged again.
import { signal } from '@preact/signals';

import { withEngine } from '../shared/engine/engine';
import { judge, sourceOf } from '../shared/engine/judging';
import { settingsOf } from '../shared/engine/position';
import { entries, keep, type KeptEntry, keptGame, rivalOf } from '../shared/library/library';
import { judgeNamed } from '../shared/roster';

export const isOutdated = ({ figures }: KeptEntry): boolean => !('strength' in figures);

/** How many are left to do. */
export const updating = signal(0);

export async function updateGames(): Promise<void> {
  const ids = entries.value.filter(isOutdated).map(({ id }) => id);
  const work = withEngine(async (engine) => {
    for (const [done, id] of ids.entries()) {
      updating.value = ids.length - done;
      const entry = entries.value.find((each) => each.id === id);
      if (!entry || !isOutdated(entry)) continue;
      const games = await Promise.all([entry, rivalOf(entry) ?? []].flat().map((each) => keptGame(each.id)));
      if (games.some(({ record }) => record.length === 0)) continue;
      const judged = await judge(engine, judgeNamed(entry.judge), sourceOf(games), settingsOf(entry));
      await keep(judged.filter((_, index) => entries.value.some((each) => each.id === games[index]?.entry.id)));
    }
  });
  await work.finally(() => (updating.value = 0));
}
