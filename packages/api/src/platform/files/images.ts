import sharp from "sharp";
import { refusal } from "../errors/errors";
import { MAX_MEGAPIXELS } from "./schemas";
import type { FileContent } from "./store";
import { takingTurns } from "./turns";

export interface ImageRules {
  longestSide: number;
  maxPixels?: number;
  format: "png" | "jpeg";
  /** An animation gives its first frame instead of being refused. */
  firstFrame?: boolean;
}

const THUMBNAIL_SIDE = 192;

// No image is read twice, and a cached decoder holds on to far more memory than the cache counts.
sharp.cache(false);

// Decoding is serialised and its queue is bounded: a small file can decode to hundreds of megabytes, and each queued
// upload stays in memory.
const decoding = takingTurns(1, 32);
const shrinking = takingTurns(1, 1000);

const HEIC = /^.{4}ftyp(hei[cxms]|hev[cx])/s;
const SIGNATURES = /^(\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF.{4}WEBP|II[*+]\0|MM\0[*+]|.{4}ftyp(avi[fs]|mif1|msf1))/s;

const startOf = (bytes: Buffer): string => bytes.toString("latin1", 0, 12);

/** Only what passes this reaches a decoder, so an SVG is never parsed. */
export function isImage(bytes: Buffer): boolean {
  return SIGNATURES.test(startOf(bytes)) || HEIC.test(startOf(bytes));
}

/** Decodes every pixel and encodes them afresh: upright, in sRGB, and with none of the file's metadata. */
export async function cleanImage(bytes: Buffer, rules: ImageRules): Promise<Omit<FileContent, "name">> {
  const refuse = (): never => {
    // sharp's own builds have no HEVC decoder.
    throw refusal(HEIC.test(startOf(bytes)) ? "heic_image" : "not_an_image").on("file");
  };
  // Many phones write JPEGs that draw a harmless warning.
  const image = sharp(bytes, { failOn: "error", limitInputPixels: false, autoOrient: true });
  const { width, height, format, pages = 1 } = await image.metadata().catch(refuse);
  if (width * height > MAX_MEGAPIXELS * 1e6) throw refusal("image_too_large", { max: MAX_MEGAPIXELS }).on("file");
  if (pages > 1 && (format === "tiff" || !rules.firstFrame)) throw refusal("image_has_pages").on("file");

  const scale = Math.sqrt(Math.min(1, (rules.maxPixels ?? Number.POSITIVE_INFINITY) / (width * height)));
  const side = Math.min(rules.longestSide, Math.floor(Math.max(width, height) * scale));
  image.resize(side, side, { fit: "inside", withoutEnlargement: true });
  if (rules.format === "png") image.png();
  // Chroma subsampling does not harm a photo, but smears a scan's stamps and ink.
  else
    image
      .flatten({ background: "#fff" })
      .jpeg({ quality: 85, chromaSubsampling: format === "jpeg" ? "4:2:0" : "4:4:4" });

  const { data, info } = await decoding(() => image.toBuffer({ resolveWithObject: true }).catch(refuse));
  return { bytes: data, content_type: `image/${rules.format}`, width: info.width, height: info.height };
}

/** The stored image is read only once a decoding slot is free. */
export function thumbnailOf(read: () => Promise<Buffer>): Promise<Buffer> {
  return shrinking(async () =>
    sharp(await read())
      .resize(THUMBNAIL_SIDE, THUMBNAIL_SIDE, { fit: "inside", withoutEnlargement: true })
      .flatten({ background: "#fff" })
      .jpeg({ quality: 75 })
      .toBuffer(),
  );
}

/** Sharp enough for a barcode to survive a messaging app's compression. */
const DRAWING_DPI = 260;

/** Only for an SVG that the server drew itself. */
export function drawingAsPng(svg: Uint8Array): Promise<Buffer> {
  return shrinking(() => sharp(svg, { density: DRAWING_DPI }).flatten({ background: "#fff" }).png().toBuffer());
}
