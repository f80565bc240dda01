import { setPriority } from "node:os";
import { type DocumentProps, pdf, renderToBuffer } from "@react-pdf/renderer";
import { createElement, type ReactElement, type ReactNode } from "react";
import { BILLING_DOCUMENTS } from "./documents/billing/all";
import { CARGO_DOCUMENTS } from "./documents/cargo/all";
import { drawFirstPage, type LaidOut } from "./drawing";
import { BrandingContext } from "./parts/branding";
import { ProgressContext, trackProgress } from "./parts/progress";
import type { DocumentName, PropsByDocument, RenderRequest, WorkerTask } from "./props/request";
import { writeCsv } from "./sheets/csv";
import { withoutEmoji } from "./text/emoji";
import { loadFontsFor } from "./text/fonts";
import { writeWorkbook } from "./workbook";

type PdfName = Exclude<DocumentName, "workbook" | "csv">;
type OnProgress = (share: number) => void;

const DOCUMENTS: { [Name in PdfName]: (props: PropsByDocument[Name]) => ReactNode } = {
  ...BILLING_DOCUMENTS,
  ...CARGO_DOCUMENTS,
};

async function renderPdf<Name extends PdfName>(
  request: RenderRequest<Name>,
  onProgress?: OnProgress,
): Promise<Uint8Array> {
  const { document, props, branding } = request;
  await loadFontsFor(withoutEmoji(JSON.stringify(props)));
  const branded = createElement(BrandingContext, { value: branding }, createElement(DOCUMENTS[document], props));
  const tracked = createElement(ProgressContext, { value: onProgress && trackProgress(onProgress) }, branded);
  const element = tracked as ReactElement<DocumentProps>;
  return request.asDrawing ? drawFirstPage(await layOut(element)) : renderToBuffer(element);
}

/** React-PDF hands its layout only to the document's `onRender`. */
async function layOut(element: ReactElement<DocumentProps>): Promise<LaidOut> {
  const instance = pdf(element);
  return new Promise((resolve, reject) => {
    const { document } = instance.container;
    document.props = {
      ...document.props,
      onRender: (rendered: { _INTERNAL__LAYOUT__DATA_: LaidOut }) => resolve(rendered._INTERNAL__LAYOUT__DATA_),
    };
    instance.toBlob().catch(reject);
  });
}

/** Keeps its thread busy until it is done, so a server calls it in a worker. */
export function render(request: RenderRequest, onProgress?: OnProgress): Promise<Uint8Array> {
  if (request.document === "csv") return Promise.resolve(writeCsv(request.props));
  return request.document === "workbook" ? writeWorkbook(request.props) : renderPdf(request, onProgress);
}

/** What a worker thread does with each task. */
export function work({ request, niceness, progress }: WorkerTask): Promise<Uint8Array> {
  // Only Linux gives each thread a priority of its own. Elsewhere this would slow the whole server.
  if (niceness > 0 && process.platform === "linux") {
    try {
      setPriority(niceness);
    } catch {
      // The server was started at a lower priority still, which a thread may not raise.
    }
  }
  return render(request, (share) => progress.postMessage(share));
}
