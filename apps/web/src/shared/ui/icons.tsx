import type { VNode } from 'preact';

// Strokes on a grid of 24. They are drawn, since fonts differ in such signs or lack them.
const PATHS = {
  first: 'M6 5v14M18 5l-8 7 8 7',
  back: 'M15 5l-8 7 8 7',
  forward: 'M9 5l8 7-8 7',
  last: 'M18 5v14M6 5l8 7-8 7',
  down: 'M5 9l7 8 7-8',
  play: 'M7 4.5v15l12-7.5z',
  pause: 'M8 5v14M16 5v14',
  turnLeft: 'M4 4v5h5M4.6 9a8 8 0 1 1-.3 5',
  turnRight: 'M20 4v5h-5M19.4 9a8 8 0 1 0 .3 5',
  close: 'M6 6l12 12M18 6L6 18',
  upload: 'M12 15V4M7 9l5-5 5 5M4 15v5h16v-5',
  pad: 'M2 7h20v11H2zM7.5 10v5M5 12.5h5M15 13.5h.01M18.5 11.5h.01',
  graph: 'M4 4v16h16M8 15l4-5 3 3 5-7',
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }): VNode => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
