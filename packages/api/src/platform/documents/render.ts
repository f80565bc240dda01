import type { Image } from "@tallyship/pdf/props/common";
import { zipSync } from "fflate";
import type { RenderOptions, Services } from "../context";
import { drawingAsPng } from "../files/images";
import type { FileContent } from "../files/store";
import { MEDIA_TYPES, type PreparedDocument, type StoredImage } from "./prepared-document";

/** Keeps only what is safe in a header and on every file system. */
const safe = (name: string): string => name.replace(/[^\w-]+/g, "-");

export function fileNameOf({ name, format }: PreparedDocument): string {
  return `${safe(name)}.${format}`;
}

/** Call it outside any transaction: it can take a minute. */
export async function renderDocument(
  { files, renderer }: Services,
  prepared: PreparedDocument,
  { background, onProgress }: RenderOptions = {},
): Promise<FileContent> {
  const { tenant_id, format, entries } = prepared;
  const load = async (image: StoredImage | undefined): Promise<Image | undefined> =>
    image && { ...image, data: await files.get({ tenant_id, id: image.id }) };
  const branding = {
    ...prepared.branding,
    logo: await load(prepared.branding.logo),
    background: await load(prepared.branding.background),
  };

  const rendered: [string, Uint8Array][] = [];
  for (const [done, { name, ...printable }] of entries.entries()) {
    const options = { background, onProgress: (share: number) => onProgress?.((done + share) / entries.length) };
    const request = { ...printable, branding, asDrawing: format === "png" };
    const file = await renderer.render(tenant_id, request, options);
    rendered.push([`${safe(name)}.pdf`, request.asDrawing ? await drawingAsPng(file) : file]);
    options.onProgress(1);
  }
  // PDFs are compressed already.
  const bytes =
    format === "zip" ? zipSync(Object.fromEntries(rendered), { level: 0 }) : (rendered[0]?.[1] as Uint8Array);
  return { name: fileNameOf(prepared), content_type: MEDIA_TYPES[format], bytes };
}
