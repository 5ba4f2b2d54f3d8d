// Nothing but the scoreboard, on a colour that a chroma key takes away.
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

import { go } from '../shared/router';
import { Button } from '../shared/ui/buttons';
import { useKeys } from '../shared/ui/keys';
import { Scoreboard } from './scoreboard';

export function StreamerView({ background }: { background: string }): VNode {
  const leave = () => go('#live');
  useKeys({ Escape: leave });
  useLayoutEffect(() => {
    document.body.dataset.background = background;
    return () => delete document.body.dataset.background;
  }, [background]);
  return (
    <div class="streamer">
      <Scoreboard key={background} />
      <Button class="leave" title="Escape" action={leave}>
        Leave this view
      </Button>
    </div>
  );
}
