// Figures as the page writes them.

const wholeNumbers = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const shortNumbers = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

export const whole = (value: number): string => wholeNumbers.format(value);
export const percent = (fraction: number): string => `${whole(100 * fraction)}%`;
export const counted = (count: number, noun: string): string => `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;

/** As players say a score: 540k, 1.12M. */
export const shortScore = (points: number): string => shortNumbers.format(Math.round(points)).replace('K', 'k');

export const accuracyText = (fraction: number | null): string =>
  fraction === null ? '–' : `${(100 * fraction).toFixed(1)}%`;

export function signed(value: number, digits = 0): string {
  const size = digits === 0 ? whole(Math.abs(value)) : Math.abs(value).toFixed(digits);
  return `${/[1-9]/.test(size) ? (value < 0 ? '−' : '+') : ''}${size}`;
}

export function clockText(seconds: number): string {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const two = (part = 0) => String(part).padStart(2, '0');
  return `${hours ? `${hours}:${two(minutes)}` : String(minutes)}:${two(rest)}`;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** As people count: game2 before game10. */
export const byName = new Intl.Collator('en', { numeric: true }).compare;
