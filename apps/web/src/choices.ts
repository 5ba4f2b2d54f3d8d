const TAP_RATES = Array.from({ length: 30 }, (_, index) => 30 - index);

const CHOICES: Record<string, [value: string, label: string][]> = {
  rules: [
    ['nes', 'NES'],
    ['free', 'No gravity'],
    ['research', 'Research'],
  ],
  regions: [
    ['ntsc', 'NTSC'],
    ['pal', 'PAL'],
  ],
  taps: [
    ...TAP_RATES.map((rate): [string, string] => [String(rate), `${rate} Hz`]),
    ['das', 'DAS (hold)'],
    ['das-only', 'DAS and the taps that tournaments allow'],
  ],
  pieces: ['T', 'J', 'Z', 'O', 'S', 'L', 'I'].map((piece) => [piece, piece]),
};

/** Fills the menus that several forms have in common. Each names its list in `data-choices`. */
export function fillChoices(): void {
  for (const menu of document.querySelectorAll('select')) {
    for (const [value, label] of CHOICES[menu.dataset.choices ?? ''] ?? []) menu.add(new Option(label, value));
  }
}
