// Every screen, in the order of the header.
import type { ComponentType } from 'preact';

import { Drills } from './drills';
import { Editor } from './editor';
import { Home } from './home';
import { Library } from './library';
import { Live } from './live';
import { PlayScreen } from './play/screen';
import { Puzzles } from './puzzles';
import { ReviewScreen } from './review';
import type { Route } from './shared/router';
import { Train } from './train';

export interface Screen {
  /** Screens with the same heading share a tab, and are listed beside it. */
  heading: string;
  name: string;
  /** Where its link leads until it has been visited. */
  address: string;
  /** By default, wherever the route names the screen that `address` does. */
  isAt?: (route: Route) => boolean;
  View: ComponentType;
}

/** A link to a game that does not say who plays it is the bot's. */
const isMode =
  (mode: string) =>
  ({ screen, game }: Route) =>
    screen === 'play' && (['play', 'race'].find((each) => each === game.mode) ?? 'watch') === mode;

export const HOME: Screen = { heading: '', name: 'Home', address: '#home', View: Home };

export const SCREENS: Screen[] = [
  { heading: 'Analyse', name: 'Review', address: '#review', View: ReviewScreen },
  { heading: 'Analyse', name: 'Live', address: '#live', View: Live },
  { heading: 'Analyse', name: 'Editor', address: '#editor', View: Editor },

  { heading: 'Play', name: 'Solo', address: '?mode=play', isAt: isMode('play'), View: PlayScreen },
  { heading: 'Play', name: 'Race', address: '?mode=race', isAt: isMode('race'), View: PlayScreen },

  { heading: 'Practise', name: 'Puzzles', address: '#puzzles', View: Puzzles },
  { heading: 'Practise', name: 'Drills', address: '#drills', View: Drills },

  { heading: 'Library', name: 'Library', address: '#library', View: Library },

  { heading: 'Bots', name: 'Watch', address: '?mode=watch', isAt: isMode('watch'), View: PlayScreen },
  { heading: 'Bots', name: 'Train', address: '#train', View: Train },
];

export const screenAt = (route: Route): Screen =>
  SCREENS.find(({ address, isAt }) => isAt?.(route) ?? address === `#${route.screen}`) ?? HOME;
