// The Editor: any position, rated as it is drawn. The address mirrors it.
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

import { openFiles } from '../open_files';
import { playFrom } from '../play';
import { columnsOf, EMPTY_BOARD } from '../shared/cells';
import { asSentence } from '../shared/engine/failure';
import type { Settings } from '../shared/engine/protocol';
import { rate } from '../shared/engine/rater';
import type { Verdicts } from '../shared/engine/results';
import { colourOf } from '../shared/grades';
import { attempt, showError } from '../shared/notice';
import { copyLink, go, route } from '../shared/router';
import { type Mark, Preview } from '../shared/ui/board';
import { Button } from '../shared/ui/buttons';
import { useKeys } from '../shared/ui/keys';
import { followUpMarks } from '../shared/ui/move';
import { Figure } from '../shared/ui/parts';
import { useAnswer } from '../shared/ui/use_answer';
import { PositionForm } from './form';
import { addressOfPosition, change, future, openLink, past, paste, position, redo, undo } from './position';
import { Rating } from './rating';
import { Sketch } from './sketch';

/** Browsers limit how often the address may change, and a drag would pass that. */
const ADDRESS_MILLISECONDS = 150;

/** The move that was played is marked for as long as it fits. */
const rated = (settings: Settings, signal: AbortSignal): Promise<Verdicts> =>
  settings.played
    ? rate(settings, signal).catch(() => rate({ ...settings, played: '' }, signal))
    : rate(settings, signal);

function marksOf({ moves: [best], played, board }: Verdicts): Mark[] {
  const marks: Mark[] = best ? [{ cells: best.cells, colour: 'var(--best)', look: 'outline' }] : [];
  if (!played) return marks;
  const own = { cells: played.cells, colour: colourOf(played) };
  const flags: Mark[] = played.highlight ? [{ cells: played.highlight, colour: 'var(--text)', look: 'flag' }] : [];
  return [own, ...followUpMarks(played.follow_up, board, played.best), ...marks, ...flags];
}

function statusOf({ moves: [best], played }: Verdicts): string {
  if (!best) return 'The piece has no move.';
  return `${played ? `Played: ${columnsOf(played.cells)}. ` : ''}Best: ${columnsOf(best.cells)}.`;
}

function takePaste(event: ClipboardEvent): void {
  if (event.target instanceof Element && event.target.matches('input:not(#editor-text, [type=file])')) return;
  const [files, text] = [[...(event.clipboardData?.files ?? [])], event.clipboardData?.getData('text')];
  event.preventDefault();
  attempt(() => (files.length > 0 ? openFiles(files) : text && paste(text)));
}

function useAddress(): void {
  const { address, fields } = route.value;
  useLayoutEffect(() => {
    if (Object.keys(fields).length > 0 && address !== addressOfPosition()) openLink(fields).catch(showError);
  }, [address]);
  useLayoutEffect(() => {
    const mirror = () => past.value.length + future.value.length > 0 && go(addressOfPosition(), 'replace');
    const timer = setTimeout(mirror, ADDRESS_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [position.value]);
}

export function Editor(): VNode {
  const settings = position.value;
  const { value: verdicts, error, stale } = useAnswer(settings, (signal) => rated(settings, signal));
  useAddress();
  useKeys({ 'Ctrl+z': undo, 'Ctrl+y': redo, 'Shift+Ctrl+z': redo });
  useLayoutEffect(() => {
    addEventListener('paste', takePaste);
    return () => removeEventListener('paste', takePaste);
  }, []);
  return (
    <div id="editor">
      <div class="stage">
        <Sketch marks={verdicts && !stale ? marksOf(verdicts) : []} />
        <div class="beside">
          <dl class="counters">
            <Figure name="Piece">
              <Preview piece={settings.piece} />
            </Figure>
            <Figure name="Next">
              <Preview piece={settings.next} colour="var(--quiet)" />
            </Figure>
          </dl>
          <div class="uses">
            <Button title="Ctrl+Z" disabled={past.value.length === 0} action={undo}>
              Undo
            </Button>
            <Button title="Ctrl+Y" disabled={future.value.length === 0} action={redo}>
              Redo
            </Button>
            <Button aria-label="Clear the board" action={() => change({ board: EMPTY_BOARD, played: '' })}>
              Clear
            </Button>
            <Button action={() => copyLink(addressOfPosition())}>Copy link</Button>
            <Button class="primary" action={() => playFrom(settings)}>
              Play from here
            </Button>
          </div>
        </div>
      </div>
      <section id="editor-rating" class={stale ? 'card stale' : 'card'} aria-label="The verdict">
        <p id="editor-status" role="status">
          {verdicts ? statusOf(verdicts) : error && asSentence(error)}
        </p>
        {verdicts && <Rating verdicts={verdicts} />}
      </section>
      <PositionForm />
    </div>
  );
}
