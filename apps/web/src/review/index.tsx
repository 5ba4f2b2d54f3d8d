import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';

import { Analysis } from '../analysis';
import { route } from '../shared/router';
import { Empty } from '../shared/ui/parts';
import { useAnswer } from '../shared/ui/use_answer';
import { awaited, dropped, reviewInputs } from './intake';
import type { Session } from './session';
import { Start } from './start';
import { isOpen, opened, openStored } from './stored';
import { toolsFor } from './tools';

/** Brings up the review of these records. `people` are the names of their fields, from the left. */
export const reviewFiles = (files: File[], { people }: { people?: string[] } = {}): Promise<void> =>
  reviewInputs(
    files.map((file) => ({ file, kind: 'records' })),
    people,
  );

function Shown({ session }: { session: Session }): VNode {
  const tools = useMemo(() => toolsFor(session), [session]);
  return <Analysis viewing={session.viewing.value} tools={tools} />;
}

function Stored(): VNode | null {
  const { address, fields } = route.value;
  const { value, error, stale } = useAnswer(address, () => (isOpen(address) ? undefined : openStored(fields)));
  const session = opened.value?.address === address ? opened.value.session : stale ? undefined : value;
  if (session) return <Shown key={session} session={session} />;
  return stale ? null : (
    <div class="page">
      <Empty title="This game cannot be opened">
        <p>{error}</p>
        <a href="#library">Go to the library</a>
      </Empty>
    </div>
  );
}

/** `#review` has the latest files, `?game=ID` a game of the library, `?example=game` or `match` an example. */
export function ReviewScreen(): VNode {
  const { fields } = route.value;
  if ('game' in fields || 'example' in fields) return <Stored />;
  const session = 'new' in fields || awaited.value ? undefined : dropped.value;
  return session ? <Shown key={session} session={session} /> : <Start />;
}
