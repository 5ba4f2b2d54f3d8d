// What may keep the user from their games.
import type { VNode } from 'preact';

import { entries, libraryStorage } from '../shared/library/library';
import { site } from '../shared/site_files';
import { Button } from '../shared/ui/buttons';
import { Warnings } from '../shared/ui/parts';
import { counted } from '../shared/words';
import { faults, gamesAtRisk } from './exchange';
import { isOutdated, updateGames, updating } from './update';

/** A browser keeps a library for each address, so the server's port matters. */
const OtherAddress = (): VNode | null =>
  site.usualAddress && site.usualAddress !== `${location.origin}/` ? (
    <p class="reason">
      Longbar is not at its usual address, and a browser keeps a separate library for each address. Games that you
      reviewed before are at <a href={`${site.usualAddress}#library`}>{site.usualAddress}</a>. If Longbar is not running
      there, close the program that is, and start Longbar again.
    </p>
  ) : null;

export function Reminders(): VNode {
  const fault = libraryStorage.fault.value;
  const outdated = entries.value.filter(isOutdated).length;
  return (
    <div id="library-warnings" class="warnings">
      <OtherAddress />
      <Warnings texts={fault ? [fault, ...faults.value] : faults.value} />
      {gamesAtRisk.value > 0 && !fault && (
        <p class="reason">
          This browser may erase the library when it needs room. Export keeps it safe:{' '}
          {counted(gamesAtRisk.value, 'game')} not exported yet.
        </p>
      )}
      {outdated > 0 && (
        <div class="buttons quiet">
          An earlier Longbar judged {counted(outdated, 'game')}, and gave no strength.
          <Button disabled={updating.value > 0} action={updateGames}>
            {updating.value > 0 ? `${updating.value} to go` : 'Judge them again'}
          </Button>
        </div>
      )}
    </div>
  );
}
