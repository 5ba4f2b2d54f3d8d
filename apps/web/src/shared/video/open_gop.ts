// H.264 that starts at a key frame of an open group of pictures, as after trimming without encoding again. The
// pictures just after it tell the decoder to forget earlier ones, which it never had. FFmpeg lets that pass, but
// Chromium gives up. So those commands are taken out of the slices' headers (ITU-T H.264, 7.3.3.3).

const [SLICE, FRESH_START, SEQUENCE_SET, PICTURE_SET] = [1, 5, 7, 8];
const [P, B] = [0, 1];
const HIGH_PROFILES = [100, 110, 122, 244, 44, 83, 86, 118, 128, 138, 139, 134, 135];
const MAX_REFERENCES_MENDED = 32;

/** A unit's bits, as text, without the bytes that keep start codes out of it. */
class Bits {
  readonly text: string;
  at = 8;

  constructor(unit: Uint8Array) {
    const bytes = unit.filter((byte, index) => !(byte === 3 && unit[index - 1] === 0 && unit[index - 2] === 0));
    this.text = Array.from(bytes, (byte) => byte.toString(2).padStart(8, '0')).join('');
  }

  fixed(count: number): number {
    if (this.at + count > this.text.length) throw new RangeError('a header is cut off');
    return parseInt(this.text.slice(this.at, (this.at += count)) || '0', 2);
  }

  flag(): boolean {
    return this.fixed(1) === 1;
  }

  /** Exp-Golomb. */
  number(): number {
    let zeros = 0;
    while (!this.flag()) zeros++;
    return 2 ** zeros - 1 + this.fixed(zeros);
  }

  skip(numbers: number): void {
    for (let index = 0; index < numbers; index++) this.number();
  }
}

function unitOf(bits: string): Uint8Array {
  const bytes: number[] = [];
  for (let at = 0; at < bits.length; at += 8) {
    const byte = parseInt(bits.slice(at, at + 8).padEnd(8, '0'), 2);
    if (byte <= 3 && bytes.at(-1) === 0 && bytes.at(-2) === 0) bytes.push(3);
    bytes.push(byte);
  }
  return Uint8Array.from(bytes);
}

function skipScalingList(bits: Bits, size: number): void {
  for (let [index, scale] = [0, 8]; index < size && scale !== 0; index++) {
    const code = bits.number();
    scale = (scale + (code % 2 ? (code + 1) / 2 : -code / 2) + 256) % 256;
  }
}

function sequenceOf(bits: Bits) {
  const profile = bits.fixed(24) >> 16;
  bits.skip(1);
  let [chroma, planesApart] = [1, false];
  if (HIGH_PROFILES.includes(profile)) {
    chroma = bits.number();
    planesApart = chroma === 3 && bits.flag();
    bits.skip(2);
    bits.flag();
    const lists = !bits.flag() ? 0 : chroma === 3 ? 12 : 8;
    for (let list = 0; list < lists; list++) if (bits.flag()) skipScalingList(bits, list < 6 ? 16 : 64);
  }
  const frameNumberBits = bits.number() + 4;
  const orderType = bits.number();
  if (orderType === 1 || planesApart) return undefined;
  const orderBits = orderType === 0 ? bits.number() + 4 : 0;
  bits.skip(1);
  bits.flag();
  bits.skip(2);
  return { hasChroma: chroma > 0, frameNumberBits, orderBits, mayHaveFields: !bits.flag() };
}

function settingsOf(bits: Bits) {
  const id = bits.number();
  bits.skip(1);
  const [cabac, bottomOrder] = [bits.flag(), bits.flag()];
  if (bits.number() > 0) return undefined; // slice groups
  const references = [bits.number() + 1, bits.number() + 1];
  const weighted = [bits.flag(), bits.fixed(2) === 1];
  bits.skip(3);
  const [deblocking, , redundant] = [bits.flag(), bits.flag(), bits.flag()];
  return { id, cabac, bottomOrder, references, weighted, deblocking, redundant };
}

type Sequence = NonNullable<ReturnType<typeof sequenceOf>>;
type Settings = NonNullable<ReturnType<typeof settingsOf>>;

/** From after a frame's number up to its commands. */
function skipReferenceLists(bits: Bits, type: number, sequence: Sequence, settings: Settings): void {
  bits.fixed(sequence.orderBits);
  bits.skip(Number(sequence.orderBits > 0 && settings.bottomOrder) + Number(settings.redundant));
  if (type === B) bits.flag();
  let lists = settings.references.slice(0, type === B ? 2 : type === P ? 1 : 0);
  if (lists.length > 0 && bits.flag()) lists = lists.map(() => bits.number() + 1);
  for (let left = lists.length; left > 0; left--) if (bits.flag()) while (bits.number() !== 3) bits.skip(1);
  if (!settings.weighted[type]) return;
  bits.skip(sequence.hasChroma ? 2 : 1);
  for (let left = lists.reduce((sum, count) => sum + count); left > 0; left--) {
    if (bits.flag()) bits.skip(2);
    if (sequence.hasChroma && bits.flag()) bits.skip(4);
  }
}

/** Takes a run of packets that starts at such a key frame. What it does not understand is left as it is. */
export class OpenGopMender {
  private sequence: Sequence | undefined;
  private readonly settings = new Map<number, Settings>();
  /** Of the length before each unit; 0 where they have start codes. */
  private readonly lengthBytes: number = 0;
  private frameNumber: number | undefined;
  private sinceKey = 0;

  /** `record` is the avcC box of a track that has one. */
  constructor(record: Uint8Array | undefined) {
    if (!record) return;
    this.lengthBytes = ((record[4] ?? 3) & 3) + 1;
    let at = 5;
    for (const mask of [31, 255]) {
      for (let left = (record[at++] ?? 0) & mask; left > 0; left--) {
        const size = 256 * (record[at] ?? 0) + (record[at + 1] ?? 0);
        this.mendedUnit(record.subarray(at + 2, (at += 2 + size)));
      }
    }
  }

  mended(packet: Uint8Array): Uint8Array {
    if (this.sinceKey > MAX_REFERENCES_MENDED) return packet;
    const units = this.unitsOf(packet).map((unit) => this.mendedUnit(unit));
    const prefixBytes = this.lengthBytes || 4;
    const joined = new Uint8Array(units.reduce((sum, { length }) => sum + prefixBytes + length, 0));
    let at = 0;
    for (const unit of units) {
      const prefix = this.lengthBytes > 0 ? unit.length : 1;
      for (let byte = prefixBytes - 1; byte >= 0; byte--) joined[at++] = prefix >> (8 * byte);
      joined.set(unit, at);
      at += unit.length;
    }
    return joined;
  }

  private unitsOf(packet: Uint8Array): Uint8Array[] {
    const units: Uint8Array[] = [];
    if (this.lengthBytes > 0) {
      for (let at = 0; at < packet.length;) {
        const size = packet.subarray(at, (at += this.lengthBytes)).reduce((sum, byte) => 256 * sum + byte, 0);
        units.push(packet.subarray(at, (at += size)));
      }
      return units;
    }
    let end = packet.length;
    for (let at = end - 3; at >= 0; at--) {
      if (packet[at] !== 0 || packet[at + 1] !== 0 || packet[at + 2] !== 1) continue;
      while (end > at + 3 && packet[end - 1] === 0) end--;
      units.unshift(packet.subarray(at + 3, end));
      end = at;
    }
    return units;
  }

  private mendedUnit(unit: Uint8Array): Uint8Array {
    const [header = 0] = unit;
    const [type, isReference] = [header & 31, header >> 5 !== 0];
    if (type === FRESH_START) this.sinceKey = Infinity;
    try {
      if (type === SEQUENCE_SET) this.sequence = sequenceOf(new Bits(unit));
      const settings = type === PICTURE_SET && settingsOf(new Bits(unit));
      if (settings) this.settings.set(settings.id, settings);
      if (type === SLICE && isReference) return this.mendedSlice(new Bits(unit)) ?? unit;
    } catch {
      // The decoder will judge it.
    }
    return unit;
  }

  private mendedSlice(bits: Bits): Uint8Array | undefined {
    bits.skip(1);
    const type = bits.number() % 5;
    const [sequence, settings] = [this.sequence, this.settings.get(bits.number())];
    if (!sequence || !settings || type > 2) return undefined;
    const frameNumber = bits.fixed(sequence.frameNumberBits);
    this.sinceKey += (frameNumber - (this.frameNumber ?? frameNumber)) & (2 ** sequence.frameNumberBits - 1);
    this.frameNumber = frameNumber;
    if (sequence.mayHaveFields && bits.flag()) return undefined;
    skipReferenceLists(bits, type, sequence, settings);

    const before = bits.text.slice(0, bits.at);
    if (!bits.flag()) return undefined;
    let kept = '';
    for (let start = bits.at, command; (command = bits.number()) !== 0; start = bits.at) {
      if (command !== 1) return undefined; // 1 forgets the picture that many back
      if (bits.number() + 1 <= this.sinceKey) kept += bits.text.slice(start, bits.at);
    }
    const restAt = bits.at;
    bits.skip(settings.cabac && type <= B ? 2 : 1);
    if (settings.deblocking && bits.number() !== 1) bits.skip(2);
    // With no command left, the oldest picture gives way when there is no room.
    const head = before + (kept ? `1${kept}1` : '0') + bits.text.slice(restAt, bits.at);
    if (!settings.cabac) return unitOf(head + bits.text.slice(bits.at, bits.text.lastIndexOf('1') + 1));
    const inWholeBytes = (count: number) => 8 * Math.ceil(count / 8);
    return unitOf(head.padEnd(inWholeBytes(head.length), '1') + bits.text.slice(inWholeBytes(bits.at)));
  }
}
