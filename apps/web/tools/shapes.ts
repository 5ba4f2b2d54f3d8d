// TypeScript types, worked out from samples of JSON.

/** All that has been seen in one place. */
class Shape {
  readonly plain = new Set<string>();
  readonly named = new Set<string>();
  readonly members = new Map<string, Shape>();
  items: Shape | undefined;
  values = 0;
  objects = 0;
}

export class Shapes {
  private readonly interfaces = new Map<string, Shape>();

  /**
   * Both are by place, such as `Match.winner`, or `*.grade` for that key anywhere. An object at one of `names` joins
   * the interface of that name. A value at one of `known` has that type, and is not looked into.
   */
  constructor(
    private readonly names: Record<string, string | undefined>,
    private readonly known: Record<string, string | undefined>,
  ) {}

  add(name: string, sample: object): void {
    const shape = this.interfaces.get(name) ?? new Shape();
    this.interfaces.set(name, shape);
    this.addMembers(shape, sample, name);
  }

  toString(): string {
    const sorted = [...this.interfaces].sort(([one], [other]) => (one < other ? -1 : 1));
    return sorted.map(([name, shape]) => `export interface ${name} {\n${this.membersOf(shape, name)} }\n`).join('\n');
  }

  private addMembers(shape: Shape, sample: object, place: string): void {
    shape.objects++;
    for (const [key, value] of Object.entries(sample)) {
      const member = shape.members.get(key) ?? new Shape();
      shape.members.set(key, member);
      this.addValue(member, value, `${place}.${key}`);
    }
  }

  private addValue(shape: Shape, value: unknown, place: string): void {
    const at = (table: typeof this.names) => table[place] ?? table[place.replace(/.*\./, '*.')];
    const [name, known] = [at(this.names), at(this.known)];
    shape.values++;
    if (Array.isArray(value)) {
      shape.items ??= new Shape();
      for (const item of value) this.addValue(shape.items, item, place);
    } else if (value === null) {
      shape.plain.add('null');
    } else if (known) {
      shape.named.add(known);
    } else if (typeof value !== 'object') {
      shape.plain.add(typeof value);
    } else if (name) {
      shape.named.add(name);
      this.add(name, value);
    } else {
      this.addMembers(shape, value, place);
    }
  }

  private membersOf({ members, objects }: Shape, place: string): string {
    const lineOf = ([key, member]: [string, Shape]) =>
      `${key}${member.values < objects ? '?' : ''}: ${this.typeOf(member, `${place}.${key}`)};`;
    return [...members].map(lineOf).join(' ');
  }

  private typeOf(shape: Shape, place: string): string {
    const types = [...shape.named, ...[...shape.plain].filter((type) => type !== 'null').sort()];
    if (shape.objects > 0) types.push(`{ ${this.membersOf(shape, place)} }`);
    if (shape.items) types.push(`(${this.typeOf(shape.items, place)})[]`);
    if (types.length === 0) throw new Error(`No sample has a value at ${place}. Add one that does.`);
    return [...types, ...(shape.plain.has('null') ? ['null'] : [])].join(' | ');
  }
}
