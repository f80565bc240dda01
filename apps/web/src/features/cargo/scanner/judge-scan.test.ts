import { expect, test } from "vitest";
import { judgeScan } from "./judge-scan";

test("offline, a repacked label is refused, while an unknown one waits for the server", () => {
  const shipments = [{ tracking_number: "TS-JEA-7K3M9Q", retired_barcodes: ["P7K3M9Q2XW4H"] }];
  const judge = (barcode) => judgeScan({ barcode, action: "load" }, {}, { pieces: [], shipments }, []);
  expect(judge("P7K3M9Q2XW4H")).toEqual({ verdict: "wrong", note: expect.stringContaining("repacked") });
  expect(judge("P2XW4H7K3M9Q")).toMatchObject({ verdict: "good", isGuess: true });
});
