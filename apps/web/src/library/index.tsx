// The Library: the games that were reviewed here, person by person.
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';

import { openFiles } from '../open_files';
import { titleOf } from '../shared/grades';
import { entries } from '../shared/library/library';
import { nameOf, people } from '../shared/library/people';
import { addressOf, route } from '../shared/router';
import { Button, FileButton } from '../shared/ui/buttons';
import { Empty } from '../shared/ui/parts';
import { exportLibrary, status } from './exchange';
import { Games, search } from './games';
import { Profile } from './profile';
import { Reminders } from './reminders';

function People(): VNode {
  const all = useMemo(() => {
    const figures = entries.value.map((entry) => entry.figures);
    return entries.value.map((entry) => ({ ...entry, title: titleOf(entry.figures, figures) }));
  }, [entries.value]);
  const gamesOf = (person: string) => all.filter((row) => row.person === person);
  const listed = [...people.value, ''].filter((person) => gamesOf(person).length > 0);
  const person = listed.find((each) => each === route.value.fields.person) ?? listed[0] ?? '';
  const wanted = search.value.trim().toLowerCase();
  const rows = gamesOf(person).filter(({ title }) => title.toLowerCase().includes(wanted));
  return (
    <>
      {listed.length > 1 && (
        <nav class="people" aria-label="People">
          {listed.map((each) => (
            <a href={addressOf('library', { person: each })} aria-current={each === person ? 'page' : undefined}>
              {nameOf(each) || 'Not named'} <span>{gamesOf(each).length}</span>
            </a>
          ))}
        </nav>
      )}
      {person === '' && <p>These games are from matches. Say who played each, and it counts for that person.</p>}
      {person !== '' && rows.length > 0 && <Profile key={person} person={person} rows={rows} />}
      <Games key="games" rows={rows} count={gamesOf(person).length} />
    </>
  );
}

export const Library = (): VNode => (
  <div id="library" class="page">
    <header class="toolbar">
      <h1>Library</h1>
      <div class="buttons">
        <span id="library-status" class="quiet" role="status">
          {status}
        </span>
        <Button title="Save all of it as a file" action={exportLibrary}>
          Export
        </Button>
        <FileButton multiple take={openFiles}>
          Import
        </FileButton>
      </div>
    </header>
    <Reminders />
    {entries.value.length > 0 ? (
      <People />
    ) : (
      <Empty title="No games yet">
        <p>Each game that you review is kept here, with your strength over time and the habits that cost you most.</p>
        <a class="button primary" href="#review?new">
          Review a game
        </a>
        <p class="quiet">
          Had games before? Each browser and each address has its own library. Export it there, and import it here.
        </p>
      </Empty>
    )}
  </div>
);
