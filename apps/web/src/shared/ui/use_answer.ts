import { useLayoutEffect, useState } from 'preact/hooks';

import { Cancelled, messageOf } from '../engine/failure';

export interface Answer<Value> {
  value?: Value;
  error?: string;
  /** It is the answer to an earlier question. It stays until the next comes, so that nothing jumps. */
  stale: boolean;
}

/** Asks again whenever `question` changes, and aborts the asking that is overtaken. */
export function useAnswer<Value>(
  question: unknown,
  ask: (signal: AbortSignal) => Promise<Value> | undefined,
): Answer<Value> {
  const [answer, setAnswer] = useState<{ to?: unknown; value?: Value; error?: string }>({});
  useLayoutEffect(() => {
    const asking = new AbortController();
    const take = (result: typeof answer) => asking.signal.aborted || setAnswer({ to: question, ...result });
    ask(asking.signal)?.then(
      (value) => take({ value }),
      (error: unknown) => error instanceof Cancelled || take({ error: messageOf(error) }),
    );
    return () => asking.abort();
  }, [question]);
  return { ...answer, stale: answer.to !== question };
}
