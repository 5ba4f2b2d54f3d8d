import { Engine, type PlayerFile } from './engine';
import { bytesOf, fetchOwn, MEGABYTE, readFile } from './files';

const MAX_PLAYER_BYTES = 64 * MEGABYTE;

/** The contents of site.json, which the program writes. */
export interface Site {
  /** The first is the default. */
  players: { name: string; file: string }[];
  /** What cannot be done here, and why; empty for what can. */
  unavailable: { video: string; training: string };
  maxUploadBytes: number;
}

const ABOUT: Record<string, string> = {
  champion: 'A value network that taught itself. It rates each move in points.',
  cnn: "The article's network: it sees a 20x20 picture and picks one of 44 actions. The champion taught it.",
  human: 'A network taught by the champion, then tuned on games by people.',
  genetic: 'Linear weights from the genetic algorithm. It plays to last, not to score.',
  survivor: 'Linear weights, evolved to last.',
  dellacherie: "Pierre Dellacherie's six hand-set weights, made to last.",
  'el-tetris': "Dellacherie's features, with weights found by a particle swarm.",
  bcts: 'Published weights for the research benchmark, found by the cross-entropy method.',
  dt10: 'Published weights for the research benchmark, learnt on a board of 10 rows.',
  dt20: 'Published weights for the research benchmark, learnt on a board of 20 rows.',
};

/** The shipped players and the user's own, and the menus that list them. */
export class Roster {
  private readonly players = new Map<string, PlayerFile>();
  private readonly menus: HTMLSelectElement[] = [];

  constructor(private readonly site: Site) {
    for (const { name, file } of site.players) {
      let bytes: Uint8Array | undefined;
      this.players.set(name, { name, bytes: async () => (bytes ??= await bytesOf(await fetchOwn(file))) });
    }
  }

  fill(menu: HTMLSelectElement): void {
    this.menus.push(menu);
    for (const name of this.players.keys()) menu.add(new Option(name, name));
  }

  get(name: string): PlayerFile {
    const player = this.players.get(name);
    if (!player) throw new Error(`there is no player called ${name}`);
    return player;
  }

  about(name: string): string {
    return this.shipped(name) ? (ABOUT[name] ?? '') : 'Your own player. It stays here until the page is closed.';
  }

  /** Lists a player, in place of an earlier one of the user's with that name; returns the name in the menus. */
  add(fileName: string, bytes: Uint8Array): string {
    const name = this.shipped(fileName) ? `${fileName} (yours)` : fileName;
    if (!this.players.has(name)) for (const menu of this.menus) menu.add(new Option(name, name));
    this.players.set(name, { name, bytes: () => Promise.resolve(bytes) });
    return name;
  }

  /** Tries the file in an engine of its own first, so that a bad one disturbs no game. */
  async load(file: File): Promise<string> {
    const bytes = await readFile(file, MAX_PLAYER_BYTES);
    const engine = new Engine();
    try {
      await engine.call('load', { name: file.name }, bytes);
    } finally {
      engine.stop();
    }
    return this.add(file.name, bytes);
  }

  private shipped(name: string): boolean {
    return this.site.players.some((player) => player.name === name);
  }
}
