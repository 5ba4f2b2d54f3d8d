import type { PlayerFile } from '../engine';
import type { Roster, Site } from '../roster';
import { addTab } from '../tabs';
import drillsMarkup from './drills.html';
import { DrillsTab } from './drills_tab';
import { EditorTab } from './editor';
import editorMarkup from './editor.html';
import { readRecords } from './inputs';
import { judge, withEngine } from './judging';
import { Library } from './library';
import libraryMarkup from './library.html';
import { LibraryTab } from './library_tab';
import type { PlayOn } from './position';
import reviewMarkup from './review.html';
import { ReviewTab } from './review_tab';

/** What the other tabs ask of the coach. */
export interface Coach {
  /** Brings up the review of this file. */
  review: (file: File) => Promise<void>;
  /** Reviews it out of sight, for the library. It takes the place of the game's beginning, or of the same `id`. */
  keep: (file: File, id?: string) => Promise<void>;
}

/** Comes before the menus are filled. */
export function addCoachTabs(): void {
  for (const markup of [reviewMarkup, libraryMarkup, drillsMarkup, editorMarkup]) addTab(markup);
}

/** `playFrom` takes the settings of `play`. */
export function setUpCoach(site: Site, roster: Roster, playFrom: PlayOn): Coach {
  const library = new Library();
  /** A judge of the user's own is gone after a reload; the usual one stands in. */
  const judgeNamed = (name: string): PlayerFile => {
    try {
      return roster.get(name);
    } catch {
      return roster.get(site.players[0]?.name ?? '');
    }
  };
  const playOn: PlayOn = async (position, onFirstMove) => {
    const start = await withEngine((engine) => engine.call('startOf', { settings: position }));
    await playFrom(start, onFirstMove);
  };
  const review = new ReviewTab(site, roster, library, {
    playOn,
    openPictures: (files) => editor.openPictures(files),
    importFiles: (files) => libraryTab.import(files),
  });
  const editor: EditorTab = new EditorTab(roster, playOn, (files) => review.open(files));
  const libraryTab: LibraryTab = new LibraryTab(library, review);
  new DrillsTab(library, judgeNamed, playOn);
  return {
    review: (file) => review.open([file]),
    keep: async (file, id) => {
      const source = { ...(await readRecords(file)), id };
      await library.keep(await withEngine((engine) => judge(engine, judgeNamed(''), source, {})));
    },
  };
}
