import { checkImport } from "@tallyship/api/areas/integrations/imports/checking/check-import";
import { checkCommit, commitImport } from "@tallyship/api/areas/integrations/imports/commit-import";
import type { ImportChecker } from "@tallyship/api/areas/integrations/imports/import-checker";
import { createImport } from "@tallyship/api/areas/integrations/imports/preview-import";
import type { Services, UserContext } from "@tallyship/api/platform/context";
import { readUpload } from "@tallyship/api/platform/files/read-upload";
import type { Preparing } from "@tallyship/api/platform/procedures/procedures";
import { storeSampleFile } from "./files";
import { daysAgo } from "./timeline";

const CUSTOMERS = [
  "Liste des clients;;;",
  "Nom;E-mail;Ville;Langue",
  "Sample Quincaillerie du Wouri;wouri@example.com;Douala;Français",
  "Sample Tissus de la Médina;medina@example.com;Dakar;Français",
  "Sample Comptoir des Habous;habous.example.com;Casablanca;العربية",
].join("\r\n");

const PACKING_LIST = [
  "Shipping mark,POL,POD,Description,CTNS,G.W.,Size",
  "Sample Quincaillerie du Wouri,Jebel Ali,Douala,Padlocks,12,18.5,0.6x0.4x0.45",
  "Sample Tissus de la Médina,Jebel Ali,Dakar,Wax prints,10,12,0.6x0.4x0.4",
  "Total,,,,22,,",
].join("\r\n");

// Three rows are not worth starting a worker.
const importChecker: ImportChecker = {
  check: (_, prepare) =>
    prepare()
      .then(checkImport)
      .then(({ result }) => result),
};

/** One saved import, which left out a row with a broken email and can still be undone, and a list with questions open. */
export async function createImports(services: Services, manager: UserContext): Promise<void> {
  const earlier = daysAgo(manager, 2);
  const list = await readUpload({ name: "Sample packing list.csv", bytes: Buffer.from(PACKING_LIST) }, "sheet");
  await createImport(earlier, await storeSampleFile(services, earlier, list), { kind: "shipments" });

  const ctx = daysAgo(manager, 1);
  const content = await readUpload({ name: "Sample clients.csv", bytes: Buffer.from(CUSTOMERS) }, "sheet");
  const { id } = await createImport(ctx, await storeSampleFile(services, ctx, content), { kind: "customers" });
  const input = { id, skip_errors: true };
  const preparing: Preparing = {
    services: { ...services, importChecker },
    tenantId: ctx.tenant.id,
    read: (work) => work(ctx),
  };
  await commitImport(ctx, input, await checkCommit(preparing, input));
}
