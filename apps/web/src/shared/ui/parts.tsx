// Small things that many screens show.
import type { ComponentChildren, VNode } from 'preact';

import { counted } from '../words';

const WARNINGS_IN_SIGHT = 3;

/** A named figure, within a `<dl>`. */
export const Figure = ({
  name,
  help,
  children,
}: {
  name: string;
  help?: string;
  children: ComponentChildren;
}): VNode => (
  <div data-figure={name} title={help}>
    <dt>{name}</dt>
    <dd>{children}</dd>
  </div>
);

export const Folded = ({ title, children }: { title: string; children: ComponentChildren }): VNode => (
  <details>
    <summary>{title}</summary>
    {children}
  </details>
);

/** The first few in sight, and the rest a click away. */
export function Warnings({ texts }: { texts: string[] }): VNode | null {
  const lines = [...new Set(texts)].map((text) => <p class="reason">{text}</p>);
  const more = lines.length > WARNINGS_IN_SIGHT + 1 ? lines.splice(WARNINGS_IN_SIGHT) : [];
  return lines.length === 0 ? null : (
    <div class="warnings" role="status">
      {lines}
      {more.length > 0 && <Folded title={counted(more.length, 'more warning')}>{more}</Folded>}
    </div>
  );
}

/** What a screen shows while it has nothing else. */
export const Empty = ({ title, children }: { title: string; children: ComponentChildren }): VNode => (
  <div class="card empty">
    <h2>{title}</h2>
    {children}
  </div>
);
