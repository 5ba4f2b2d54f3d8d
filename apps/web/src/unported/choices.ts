import { SETTINGS } from '../shared/settings';

const NAMES: Record<string, string> = { rules: 'rules', regions: 'region', taps: 'taps', pieces: 'piece' };

/** Fills the menus that several forms have in common. Each names its list in `data-choices`. */
export function fillChoices(parent: Element): void {
  for (const menu of parent.querySelectorAll('select')) {
    for (const [value, label] of SETTINGS[NAMES[menu.dataset.choices ?? ''] ?? '']?.choices ?? [])
      menu.add(new Option(label, value));
  }
}
