import { withEngine } from '../shared/engine/engine';
import { judge } from '../shared/engine/judging';
import { keep } from '../shared/library/library';
import { usualJudge } from '../shared/roster';
import { addTab } from '../unported/tabs';
import { EditorTab } from './editor';
import editorMarkup from './editor.html';
import { readRecords } from './inputs';
import libraryMarkup from './library.html';
import { LibraryTab } from './library_tab';
import reviewMarkup from './review.html';
import { ReviewTab } from './review_tab';

let review: ReviewTab;

export const coach = {
  review: (files: File[]): Promise<void> => review.open(files),
  /** Reviews it out of sight, for the library. */
  keep: async (file: File): Promise<void> => {
    const source = await readRecords(file);
    await keep(await withEngine((engine) => judge(engine, usualJudge(), source, {})));
  },
};

export function setUpCoach(): void {
  for (const markup of [reviewMarkup, libraryMarkup, editorMarkup]) addTab(markup);
  review = new ReviewTab({
    openPictures: (files) => editor.openPictures(files),
    importFiles: (files) => libraryTab.import(files),
  });
  const editor: EditorTab = new EditorTab(coach.review);
  const libraryTab: LibraryTab = new LibraryTab(review);
}
