import type { VNode } from 'preact';

import { openFiles } from '../open_files';
import { attempt } from '../shared/notice';
import { playerChoices } from '../shared/roster';
import { Button, FileButton } from '../shared/ui/buttons';
import { Field, Fields, TextBox } from '../shared/ui/fields';
import { Folded } from '../shared/ui/parts';
import { paste, position, setPosition } from './position';
import { screenshots, showScreenshot } from './screenshots';

const USUAL = ['piece', 'next', 'level', 'lines', 'taps', 'reaction'];
const RARE = [
  'rules',
  'region',
  'misdrops',
  'score',
  'goal',
  'charge',
  'tucks',
  'delay',
  'killscreen',
  'max-lines',
  'height',
];
const SWITCHES = ['quick-tap', 'plain-moves', 'no-preview'];

export function PositionForm(): VNode {
  const form = { request: 'rate', values: position.value, change: setPosition } as const;
  const { all, note } = screenshots.value;
  return (
    <section id="editor-form" class="card" aria-label="The position">
      <h1>Set up a position</h1>
      <p id="editor-found" class="quiet" role="status">
        {note || 'Draw, or paste a screenshot, a board or a link.'}
      </p>
      {all.length > 1 && (
        <div class="buttons">
          {all.map((each) => (
            <Button action={() => showScreenshot(each)}>{each.name}</Button>
          ))}
        </div>
      )}
      <Fields {...form}>
        {USUAL.map((name) => (
          <Field name={name} />
        ))}
        <Field name="player" label="Judge" choices={playerChoices.value} wide />
        <label class="wide">
          <span>The board as text</span>
          <TextBox id="editor-text" value={position.value.board ?? ''} commit={(text) => attempt(() => paste(text))} />
        </label>
        <FileButton class="wide" accept="image/*" multiple take={openFiles}>
          Open a screenshot
        </FileButton>
      </Fields>
      <Folded title="More options">
        <Fields {...form}>
          {[...RARE, ...SWITCHES].map((name) => (
            <Field name={name} />
          ))}
        </Fields>
      </Folded>
    </section>
  );
}
