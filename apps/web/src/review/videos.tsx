// A game's video beside its board. A page cannot keep a file for another visit, so it may have to be chosen again.
import { effect, signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

import type { GameReview } from '../shared/engine/results';
import { kindNamed } from '../shared/file_kinds';
import { entries } from '../shared/library/library';
import { FileButton } from '../shared/ui/buttons';
import { fieldsIn, VideoStills } from '../shared/video';
import { clockText } from '../shared/words';
import { movesToLookFor, showsMove } from './same_video';
import type { Session } from './session';

/** By the games' ids. */
const videos = signal(new Map<string, File>());

export function rememberVideo(file: File, ids: string[]): void {
  videos.value = new Map([...videos.value, ...ids.map((id) => [id, file] as const)]);
}

/** Whether the video has some of the game's boards at their times. */
async function showsGame(file: File, { moves }: GameReview): Promise<boolean> {
  const stills = new VideoStills(file);
  const wanted = movesToLookFor(moves);
  let found = 0;
  try {
    for (const move of wanted) {
      const still = await stills.at(move.seconds ?? 0);
      const fields = still ? await fieldsIn(still, file.name).catch(() => []) : [];
      if (fields.some(({ board }) => showsMove(board, move))) found++;
    }
  } finally {
    stills.close();
  }
  return 2 * found > wanted.length;
}

/** It shows the latest time that was asked for, as fast as the pictures can be decoded. */
function Frames({ file, seconds }: { file: File; seconds: () => number }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const clock = useRef(seconds);
  const [shown, setShown] = useState<number | null>();
  clock.current = seconds;
  useLayoutEffect(() => {
    const stills = new VideoStills(file);
    let [wanted, busy] = [0, false];
    const follow = async () => {
      busy = true;
      for (let time; time !== wanted && canvas.current;) {
        const still = await stills.at((time = wanted));
        if (still) canvas.current.getContext('bitmaprenderer')?.transferFromImageBitmap(still);
        setShown(still ? Math.floor(time) : null);
      }
      busy = false;
    };
    const stop = effect(() => {
      wanted = clock.current();
      if (!busy) void follow();
    });
    return () => {
      stop();
      stills.close();
    };
  }, [file]);
  return (
    <figure class="video" hidden={shown === null}>
      <canvas
        ref={canvas}
        role="img"
        aria-label={typeof shown === 'number' ? `The video at ${clockText(shown)}` : 'Opening the video'}
      />
    </figure>
  );
}

export function Video({
  session,
  game,
  seconds,
}: {
  session: Session;
  game: number;
  seconds: () => number;
}): VNode | null {
  const [entry, review] = [session.judged.games[game]?.entry, session.viewing.value.review.games[game]];
  const file = videos.value.get(session.ids[game] ?? '');
  if (file) return <Frames key={session.viewing.value.open.value.playhead} file={file} seconds={seconds} />;
  if (
    !entry ||
    !review ||
    (entry.videoSize === undefined && (!/\.\w+$/.test(review.file) || kindNamed(review.file) !== 'video'))
  )
    return null;
  const take = async ([chosen]: [File, ...File[]]) => {
    if (chosen.size !== entry.videoSize && !(await showsGame(chosen, review))) {
      throw new Error(
        `${chosen.name} does not show this game, or cannot be played here. The game is from ${review.file}.`,
      );
    }
    const fromIt = entries.value.filter(({ date, figures }) => date === entry.date && figures.file === review.file);
    rememberVideo(chosen, [session.ids[game] ?? '', ...fromIt.map(({ id }) => id)]);
  };
  return <FileButton take={take}>Show the video</FileButton>;
}
