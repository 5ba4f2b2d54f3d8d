// A game in short: how good it was, why it was lost, and its costliest moves.
import type { VNode } from 'preact';

import { cropAround } from '../shared/cells';
import type { GameReview, Grade } from '../shared/engine/results';
import { colourOf, gradeOf, GRADES, handsText, reasonText } from '../shared/grades';
import { Thumbnail } from '../shared/ui/board';
import { Button } from '../shared/ui/buttons';
import { Badge, KindTag } from '../shared/ui/move';
import { Figure } from '../shared/ui/parts';
import { Strength } from '../shared/ui/summary';
import { accuracyText, percent, whole } from '../shared/words';
import { goToNextGraded } from './controls';
import type { Viewing } from './viewing';

interface StoryProps {
  game: GameReview;
  viewing: Viewing;
  isOwn: boolean;
}

function Ending({
  game: { ending },
  isOwn,
  goTo,
}: Omit<StoryProps, 'viewing'> & { goTo: (move: number) => void }): VNode | null {
  if (!ending.text) return null;
  const lost = ending.kind === 'topout';
  const moments = [
    ['The move that lost it', ending.move],
    ['Point of no return', ending.no_return],
  ] as const;
  return (
    <section class={lost ? 'ending lost' : 'ending'}>
      <h3>{!lost ? 'How it ended' : isOwn ? 'Why you lost' : 'Why it was lost'}</h3>
      <p>{ending.text}</p>
      <div class="buttons">
        {moments.map(([label, move]) => move !== null && <Button action={() => goTo(move)}>{label}</Button>)}
      </div>
    </section>
  );
}

export function Story({ game, viewing, isOwn }: StoryProps): VNode {
  const goTo = (move: number) => viewing.openGame({ game: viewing.place.game, move });
  const next = (grade: Grade) => {
    viewing.line.value = undefined;
    goToNextGraded(viewing.open.value.playhead, [game], [grade]);
  };
  // The JSON counts a move that is not graded as best.
  const countOf = (grade: Grade) => game.grades[grade] - (grade === 'best' ? game.excused : 0);
  const agreesOnly = game.unit !== 'points' && game.agreement !== null;
  return (
    <>
      <dl class="headline">
        <Strength of={game} />
        {agreesOnly ? (
          <Figure name="Same as the judge">{percent(game.agreement ?? 0)}</Figure>
        ) : (
          <Figure name="Accuracy" help="100% would be the best move every time">
            {accuracyText(game.accuracy)}
          </Figure>
        )}
        <Figure name="Hands" help={game.limits.text}>
          {handsText(game.limits)}
          {game.limits.guess && <small> a guess</small>}
        </Figure>
      </dl>
      <div class="grades">
        {GRADES.map((grade) => (
          <Button class="plain" title={`Go to the next: ${grade}`} action={() => next(grade)}>
            <Badge grade={grade} text={whole(countOf(grade))} />
            {grade}
          </Button>
        ))}
      </div>
      <Ending game={game} isOwn={isOwn} goTo={goTo} />
      {game.worst.length > 0 && <h3>The costliest moves</h3>}
      <ol class="worst">
        {game.worst.map((index) => {
          const move = game.moves[index];
          return (
            move && (
              <li>
                <Button action={() => goTo(index)}>
                  <Thumbnail
                    blocks={move.board}
                    mark={{ cells: move.cells, colour: colourOf(move) }}
                    crop={cropAround(move.cells, 8)}
                  />
                  <span class="verdict">
                    <Badge grade={gradeOf(move)} text={`Move ${whole(index + 1)}`} />
                    <KindTag kind={move.kind} />
                  </span>
                  <span>{reasonText(move)}</span>
                </Button>
              </li>
            )
          );
        })}
      </ol>
    </>
  );
}
