import type { Roster, Site } from '../roster';
import { addTab, onTab } from '../tabs';
import { EditorTab } from './editor';
import editorMarkup from './editor.html';
import reviewMarkup from './review.html';
import { ReviewTab } from './review_tab';

/** What the other tabs ask of the coach. */
export interface Coach {
  /** Brings up the review of this file. */
  review: (file: File) => Promise<void>;
}

/** Comes before the menus are filled. */
export function addCoachTabs(): void {
  for (const markup of [reviewMarkup, editorMarkup]) addTab(markup);
}

export function setUpCoach(site: Site, roster: Roster): Coach {
  const editor = new EditorTab(roster);
  onTab('editor', (visible) => {
    if (visible) editor.rate();
  });
  return { review: new ReviewTab(site, roster, editor.open).open };
}
