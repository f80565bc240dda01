import { promisify } from "node:util";
import { constants, crc32, deflateRaw } from "node:zlib";

// fflate's streaming writer has no ZIP64, and so spoils an archive past 4 GB or 65,535 files. A company's photos get there.

export interface ZipEntry {
  name: string;
  content: AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;
  /** For what is compressed already. */
  packed?: boolean;
}

const [MAX_16, MAX_32] = [0xffff, 0xffffffff];
const [PLAIN_VERSION, ZIP64_VERSION] = [20, 45];
const SIZES_FOLLOW_AND_UTF8 = 0x0808;
const DEFLATED = 8;
/** Half the time of zlib's default, for a file that is a little larger. */
const LEVEL = 3;
const LAST_BLOCK = Uint8Array.of(3, 0);
const deflate = promisify(deflateRaw);

type Field = [bytes: 2 | 4 | 8, value: number];

function record(fields: Field[], ...tail: Uint8Array[]): Buffer {
  const numbers = fields.map(([bytes, value]) => {
    const written = Buffer.allocUnsafe(bytes);
    if (bytes === 8) written.writeBigUInt64LE(BigInt(value));
    else written.writeUIntLE(value, 0, bytes);
    return written;
  });
  return Buffer.concat([...numbers, ...tail]);
}

const shorts = (...values: number[]): Field[] => values.map((value) => [2, value]);
const longs = (...values: number[]): Field[] => values.map((value) => [4, value]);
const quads = (...values: number[]): Field[] => values.map((value) => [8, value]);

function dosTime(at: Date): [time: number, date: number] {
  return [
    (at.getUTCHours() << 11) | (at.getUTCMinutes() << 5),
    ((at.getUTCFullYear() - 1980) << 9) | ((at.getUTCMonth() + 1) << 5) | at.getUTCDate(),
  ];
}

/** Each piece with its compressed form. Another thread compresses it while the next piece is made. */
async function* deflated({ content, packed }: ZipEntry): AsyncGenerator<[plain: Uint8Array, packed: Buffer]> {
  // Flushed and not finished, so that the pieces join into one stream.
  const options = { level: packed ? 0 : LEVEL, finishFlush: constants.Z_SYNC_FLUSH };
  let previous: Promise<[Uint8Array, Buffer]> | undefined;
  for await (const piece of content) {
    const bytes = typeof piece === "string" ? Buffer.from(piece) : piece;
    if (bytes.length === 0) continue;
    const current = Promise.all([bytes, deflate(bytes, options)]);
    if (previous) yield previous;
    previous = current;
  }
  if (previous) yield previous;
}

/** Reads each entry only as fast as its bytes are taken. The directory comes last, so a cut archive does not open. */
export async function* streamZip(entries: AsyncIterable<ZipEntry>, at: Date): AsyncGenerator<Uint8Array> {
  const common = shorts(SIZES_FOLLOW_AND_UTF8, DEFLATED, ...dosTime(at));
  const directory: Buffer[] = [];
  let offset = 0;

  for await (const entry of entries) {
    const name = Buffer.from(entry.name);
    const header = record(
      [[4, 0x04034b50], [2, PLAIN_VERSION], ...common, ...longs(0, 0, 0), ...shorts(name.length, 0)],
      name,
    );
    yield header;

    let [crc, packedSize, size] = [0, LAST_BLOCK.length, 0];
    for await (const [bytes, packed] of deflated(entry)) {
      crc = crc32(bytes, crc);
      packedSize += packed.length;
      size += bytes.length;
      if (Math.max(size, packedSize) >= MAX_32) throw new Error(`${entry.name} is over 4 GB`);
      yield packed;
    }
    const sizes = longs(crc, packedSize, size);
    const descriptor = record([[4, 0x08074b50], ...sizes]);
    yield Buffer.concat([LAST_BLOCK, descriptor]);

    const isFar = offset >= MAX_32;
    const version = isFar ? ZIP64_VERSION : PLAIN_VERSION;
    const extra = record(isFar ? [...shorts(1, 8), [8, offset]] : []);
    const place = [...shorts(name.length, extra.length, 0, 0, 0), ...longs(0, Math.min(offset, MAX_32))];
    const listing = record([[4, 0x02014b50], ...shorts(version, version), ...common, ...sizes, ...place], name, extra);
    // A copy, because a small buffer keeps the whole pool that it was cut from.
    directory.push(Buffer.alloc(listing.length, listing));
    offset += header.length + packedSize + descriptor.length;
  }

  const listed = Buffer.concat(directory);
  yield Buffer.concat([listed, endOfDirectory(directory.length, listed.length, offset)]);
}

function endOfDirectory(count: number, size: number, offset: number): Buffer {
  const counted = Math.min(count, MAX_16);
  const end = record([
    [4, 0x06054b50],
    ...shorts(0, 0, counted, counted),
    ...longs(size, Math.min(offset, MAX_32)),
    [2, 0],
  ]);
  if (count < MAX_16 && offset < MAX_32) return end;
  const zip64End: Field[] = [
    [4, 0x06064b50],
    [8, 44],
    ...shorts(ZIP64_VERSION, ZIP64_VERSION),
    ...longs(0, 0),
    ...quads(count, count, size, offset),
  ];
  return record([...zip64End, ...longs(0x07064b50, 0), [8, offset + size], [4, 1]], end);
}
