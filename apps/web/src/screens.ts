// Every screen, in the order of the header.
import type { ComponentType } from 'preact';

import { Editor } from './editor';
import { Home } from './home';
import { Library } from './library';
import { Live } from './live';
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

/** It has a section of its own in the document, which unported/tabs.ts shows. */
const Unported = () => null;

/** A link to a game that does not say who plays it is the bot's. */
const isWatching = ({ screen, game }: Route) => screen === 'play' && (game.mode ?? 'watch') === 'watch';

export const HOME: Screen = { heading: '', name: 'Home', address: '#home', View: Home };

export const SCREENS: Screen[] = [
  { heading: 'Analyse', name: 'Review', address: '#review', View: ReviewScreen },
  { heading: 'Analyse', name: 'Live', address: '#live', View: Live },
  { heading: 'Analyse', name: 'Editor', address: '#editor', View: Editor },

  {
    heading: 'Play',
    name: 'Play',
    address: '?mode=play',
    isAt: (route) => route.screen === 'play' && !isWatching(route),
    View: Unported,
  },
  { heading: 'Practise', name: 'Drills', address: '#drills', View: Unported },

  { heading: 'Library', name: 'Library', address: '#library', View: Library },

  { heading: 'Bots', name: 'Watch', address: '?mode=watch', isAt: isWatching, View: Unported },
  { heading: 'Bots', name: 'Train', address: '#train', View: Train },
];

export const screenAt = (route: Route): Screen =>
  SCREENS.find(({ address, isAt }) => isAt?.(route) ?? address === `#${route.screen}`) ?? HOME;
