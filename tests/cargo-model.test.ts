import fc from "fast-check";
import readExcelFile from "read-excel-file/node";
import { expect, test } from "vitest";
import { CargoModel, PIECE_KG } from "#tests/cargo-model";
import { cargoSteps } from "#tests/cargo-steps";
import { newCompany } from "#tests/company";
import { customerWithPhone } from "#tests/notifications";
import { jobsDone, sharedServer } from "#tests/server";

const RUNS = Number(process.env.MODEL_RUNS ?? (process.env.THOROUGH ? 4 : 1));
const SEED = Number(process.env.MODEL_SEED ?? 1712);
const STEPS = 70;

const sorted = (values) => [...new Set(values)].sort();

async function checkShipments({ admin }, model) {
  const { shipments } = await admin.get("/shipments?limit=1000");
  for (const shipment of model.shipments) {
    const own = model.piecesOf(shipment);
    expect(shipments.find(({ id }) => id === shipment.id)).toMatchObject({
      customer_id: shipment.customer.id,
      status: model.statusOf(shipment),
      piece_count: own.length,
      weight_kg: own.length * PIECE_KG,
      damaged_piece_count: own.filter(({ damaged }) => damaged).length,
    });
    const expected = own.map((piece) => ({
      barcode: piece.barcode,
      status: model.statusOfPiece(piece),
      container_id: piece.container?.id ?? null,
      scanned: piece.scanned,
      condition: piece.damaged ? "damaged" : "good",
    }));
    // Only a shipment that the step has changed is read piece by piece.
    if (
      JSON.stringify(expected) === shipment.checked?.pieces &&
      shipments.find(({ id }) => id === shipment.id).version === shipment.checked.version
    )
      continue;
    const { pieces } = await admin.get(`/shipments/${shipment.id}/pieces`);
    expect(pieces.map((piece) => ({ ...piece, scanned: !!piece.scanned_in_at }))).toMatchObject(expected);

    const { events } = await admin.get(`/shipments/${shipment.id}/timeline`);
    // An event without a count is about all the pieces that the shipment had then.
    let size = own.length;
    for (const event of events.toReversed()) {
      event.piece_count ??= size;
      if (event.new_piece_count) size += event.piece_count - event.new_piece_count;
    }
    expect(size).toBe(shipment.received);
    const count = (kind) =>
      events.filter((event) => event.kind === kind).reduce((sum, { piece_count }) => sum + piece_count, 0);
    expect(count("missing") - count("found")).toBe(own.filter(({ lost }) => lost).length);
    expect(count("damaged") - count("damage_withdrawn") + shipment.damagedByRepacking).toBe(
      own.filter(({ damaged }) => damaged).length,
    );
    for (const piece of own.filter(({ lost }) => !lost))
      expect(events.map(({ status }) => status)).toContain(model.stageOf(piece));
    shipment.checked = {
      pieces: JSON.stringify(expected),
      version: shipments.find(({ id }) => id === shipment.id).version,
    };
  }
}

async function checkContainers({ admin }, model) {
  const { containers } = await admin.get("/admin/containers");
  for (const container of model.containers) {
    const aboard = model.aboard(container);
    const found = containers.find(({ id }) => id === container.id);
    expect(found).toMatchObject({
      status: container.status,
      piece_count: aboard.length,
      weight_kg: aboard.length * PIECE_KG,
      shipment_count: new Set(aboard.map(({ shipment }) => shipment)).size,
      customer_count: new Set(aboard.map(({ shipment }) => shipment.customer)).size,
    });
    expect(found.fill_percentage).toBeCloseTo((aboard.length * 0.108 * 100) / 67.7, 1);

    const lines = [...new Set(aboard.map(({ shipment }) => shipment))].map((shipment) =>
      [
        shipment.tracking_number,
        shipment.customer.name,
        aboard.filter((piece) => piece.shipment === shipment).length,
      ].join(),
    );
    if (sorted(lines).join() === container.manifest) continue;
    const [{ data }] = await readExcelFile(await admin.get(`/admin/containers/${container.id}/manifest?format=xlsx`));
    // A repacked shipment has a row for each of its lines.
    const counts = {};
    for (const row of data.filter((row) => String(row[1]).startsWith("TS-")))
      counts[[row[1], row[4]]] = (counts[[row[1], row[4]]] ?? 0) + row[13];
    const rows = Object.entries(counts).map((entry) => entry.join());
    expect(sorted(rows)).toEqual(sorted(lines));
    container.manifest = sorted(lines).join();
  }
}

/** What each kind of message says of a shipment. */
const CLAIMS = {
  departed: (model, shipment) => model.hasReached(shipment, "in_transit"),
  arrived: (model, shipment) => model.hasReached(shipment, "arrived"),
  ready_for_pickup: (model, shipment) => model.hasReached(shipment, "ready_for_pickup"),
  damaged: (model, shipment) => model.piecesOf(shipment).some(({ damaged }) => damaged),
  not_damaged: (model, shipment) => model.piecesOf(shipment).every(({ damaged }) => !damaged),
};

async function checkUnsentMessages({ tenant }, model) {
  await jobsDone();
  const { rows } = await (await sharedServer()).database.queryAsOwner(
    `SELECT n.kind, m.recipient, m.record_ids::text[] FROM messages m JOIN notifications n ON n.id = m.notification_id
     WHERE m.tenant_id = $1 AND m.status IN ('waiting', 'queued')`,
    [tenant.id],
  );
  for (const { kind, recipient, record_ids } of rows) {
    for (const shipment of model.shipments.filter(({ id }) => record_ids.includes(id))) {
      const message = {
        kind,
        isToOwner: recipient === shipment.customer.phone,
        isTrue: CLAIMS[kind]?.(model, shipment) ?? true,
      };
      expect(message).toEqual({ kind, isToOwner: kind !== "not_yours", isTrue: true });
    }
  }
  return rows.length;
}

test(
  "every piece is in one place, and the manifest, fill, counts, timeline and messages agree after every step",
  async () => {
    let messagesSeen = 0;
    let undone = 0;
    for (let run = 0; run < RUNS; run++) {
      const company = await newCompany();
      const model = new CargoModel();
      for (let count = 0; count < 3; count++) model.customers.push(await customerWithPhone(company));
      for (let count = 0; count < 2; count++)
        model.containers.push({ id: (await company.container()).id, status: "loading" });

      const numbers = fc.sample(fc.noBias(fc.nat(999_999)), { seed: SEED + run, numRuns: 20 * STEPS });
      const pick = (choices) => choices[numbers.pop() % choices.length];
      const chance = (share) => numbers.pop() < share * 1e6;
      const devices = [await company.user("staff"), await company.user("staff")];
      const steps = cargoSteps({ company, model, devices, pick, chance });

      const taken = [];
      try {
        for (const step of [steps.first, steps.first, ...Array.from({ length: STEPS }, () => pick(steps.all))]) {
          taken.push(step.name);
          await step();
          await checkShipments(company, model);
          await checkContainers(company, model);
          messagesSeen += await checkUnsentMessages(company, model);
        }
      } catch (error) {
        error.message = `Seed ${SEED + run}, after ${taken.join(", ")}: ${error.message}`;
        throw error;
      }
      undone += model.repackings.filter(({ isUndone }) => isUndone).length;
    }
    expect(messagesSeen).toBeGreaterThan(0);
    expect(undone).toBeGreaterThan(0);
  },
  RUNS * 180_000,
);
