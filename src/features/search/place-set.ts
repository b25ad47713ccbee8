/** How many texts a segment holds. Those after the last full one are read by every search. */
export const SEGMENT_SIZE = 8_192;

const BITMAP_BYTES = SEGMENT_SIZE / 8;

/** Some of a segment's texts, each by its distance from the segment's start. */
export class PlaceSet {
  private constructor(private readonly bitmap: Uint8Array) {}

  static empty(): PlaceSet {
    return new PlaceSet(new Uint8Array(BITMAP_BYTES));
  }

  static decode(stored: Buffer): PlaceSet {
    if (stored.length === BITMAP_BYTES) return new PlaceSet(stored);
    const set = PlaceSet.empty();
    for (let at = 0; at + 1 < stored.length; at += 2) set.add(stored.readUInt16BE(at));
    return set;
  }

  get isEmpty(): boolean {
    return this.bitmap.every((byte) => byte === 0);
  }

  /** The bitmap, or two bytes for each member if that is shorter. */
  encode(): Buffer {
    const members = this.members();
    if (members.length * 2 >= BITMAP_BYTES) return Buffer.from(this.bitmap);
    const list = Buffer.alloc(members.length * 2);
    members.forEach((member, index) => list.writeUInt16BE(member, index * 2));
    return list;
  }

  add(member: number): void {
    this.bitmap[member >> 3] = this.byte(member >> 3) | (1 << (member & 7));
  }

  delete(member: number): void {
    this.bitmap[member >> 3] = this.byte(member >> 3) & ~(1 << (member & 7));
  }

  has(member: number): boolean {
    return (this.byte(member >> 3) & (1 << (member & 7))) !== 0;
  }

  members(): number[] {
    const members: number[] = [];
    for (let index = 0; index < BITMAP_BYTES; index++) {
      if (this.bitmap[index] === 0) continue;
      for (let member = index * 8; member < index * 8 + 8; member++) if (this.has(member)) members.push(member);
    }
    return members;
  }

  private byte(index: number): number {
    return this.bitmap[index] ?? 0;
  }
}
