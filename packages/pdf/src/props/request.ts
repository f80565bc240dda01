import type { BillingProps } from "./billing";
import type { CargoProps } from "./cargo";
import type { Branding } from "./common";
import type { CsvProps, WorkbookProps } from "./workbook";

export interface PropsByDocument extends BillingProps, CargoProps {
  /** An XLSX file and a CSV file, where all the others are PDFs. */
  workbook: WorkbookProps;
  csv: CsvProps;
}

export type DocumentName = keyof PropsByDocument;

export type Printable<Name extends DocumentName = DocumentName> = {
  [Each in Name]: { document: Each; props: PropsByDocument[Each] };
}[Name];

export type RenderRequest<Name extends DocumentName = DocumentName> = Printable<Name> & {
  branding?: Branding;
  /** Gives the first page as an SVG that needs no fonts, in place of the PDF. */
  asDrawing?: boolean;
};

export interface WorkerTask {
  request: RenderRequest;
  /** The thread's nice value, from 0 to 19. */
  niceness: number;
  /** Takes the share that is done, from 0 to 1. */
  progress: { postMessage(share: number): void };
}
