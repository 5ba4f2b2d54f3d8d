import { Engine, type PlayerFile } from './engine';
import { fetchOwn, MEGABYTE, readFile } from './files';

const MAX_PLAYER_BYTES = 64 * MEGABYTE;

/** The contents of site.json, which the program writes. */
export interface Site {
  /** The first is the default. */
  players: { name: string; file: string }[];
  /** What no server does here, and why; empty for what one does. */
  unavailable: { video: string; training: string };
  maxUploadBytes: number;
}

const ABOUT: Record<string, string> = {
  champion: 'A value network that taught itself. It rates each move in points.',
  cnn: "Like the article's network, it picks one of 44 actions from a 20x20 picture. The champion taught it.",
  human: 'A network taught by the champion, then tuned on games by people.',
  apprentice: 'A network that the champion taught to play with DAS. A bot like you starts from it.',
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
  private readonly own = new Map<string, Uint8Array>();
  private readonly menus: HTMLSelectElement[] = [];

  constructor(site: Site) {
    for (const { name, file } of site.players) {
      let bytes: Uint8Array | undefined;
      const download = async () => readFile(new File([await (await fetchOwn(file)).blob()], file), MAX_PLAYER_BYTES);
      this.players.set(name, { name, bytes: async () => (bytes ??= await download()) });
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
    return this.own.has(name) ? 'Your own player. It stays here until the page is closed.' : (ABOUT[name] ?? '');
  }

  /** Lists a player, and returns its name in the menus. That is numbered if another player has the file's name. */
  add(fileName: string, bytes: Uint8Array): string {
    for (let number = 1; ; number++) {
      const name = number === 1 ? fileName : fileName.replace(/(\.\w+)*$/, ` (${number})$&`);
      const own = this.own.get(name);
      if (own?.length === bytes.length && own.every((byte, index) => byte === bytes[index])) return name;
      if (this.players.has(name)) continue;
      for (const menu of this.menus) menu.add(new Option(name, name));
      this.own.set(name, bytes);
      this.players.set(name, { name, bytes: () => Promise.resolve(bytes) });
      return name;
    }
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
}
