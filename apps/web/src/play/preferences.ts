import { Records } from '../shared/library/records';

const USUAL = { sound: true, 'charge-trainer': false };

export type Preference = keyof typeof USUAL;

const stored = new Records('preference', (value) => typeof value === 'boolean');

export const prefers = (name: Preference): boolean => stored.get(name) ?? USUAL[name];

export const toggle = (name: Preference): Promise<void> => stored.set(name, !prefers(name));

/** Races won and lost, by the opponent's id. */
export const raceResults = new Records(
  'races',
  (value): value is [won: number, lost: number] =>
    Array.isArray(value) && value.length === 2 && value.every(Number.isInteger),
);
