import { expect } from "vitest";
import { hasLeft, PIECE_KG } from "./cargo-model";
import { customerWithPhone } from "./notifications";
import { CARTONS } from "./records";

const reason = "Checked by hand";
const NEXT = {
  loading: ["ready"],
  ready: ["shipped", "shipped", "loading"],
  shipped: ["arrived", "arrived", "ready"],
  arrived: ["shipped", "loading"],
};

/** Each step acts on the product and on the model, which must agree on whether it is allowed. */
export function cargoSteps({ company, model, devices, pick, chance }) {
  const { admin } = company;
  const sent = [];

  function agree(reply, isAllowed) {
    expect(reply.status < 300, JSON.stringify(reply.body)).toBe(isAllowed);
    expect(reply.status).toBeLessThan(500);
    return isAllowed;
  }

  /** Work that a device may send again, at once from both or much later. */
  async function send(path, body, decide) {
    const [reply] = await Promise.all(
      (chance(0.3) ? devices : [pick(devices)]).map((device) => device.try.post(path, body)),
    );
    if (agree(reply, decide(reply.body))) sent.push({ path, body });
  }

  const scan = (container, { barcode }, action, decide) =>
    send(
      `/admin/containers/${container.id}/scans`,
      { scan_id: crypto.randomUUID(), barcode, action, stripping: action === "unload" },
      decide,
    );
  const mark = async (piece, what, decide) =>
    agree(await admin.try.post(`/admin/pieces/${piece.id}/${what}`, { reason }), decide());
  /** Mostly one that the step is meant for, and now and then any. */
  const likely = (all, isApt) => pick(chance(0.85) && all.some(isApt) ? all.filter(isApt) : all);
  const containerThatIs = (status) => likely(model.containers, (each) => each.status === status);

  async function receive() {
    const quantity = pick([1, 2, 3]);
    const customer = pick(model.customers);
    const cargo = {
      id: crypto.randomUUID(),
      customer_id: customer.id,
      items: [{ ...CARTONS, quantity, weight_kg: quantity * PIECE_KG }],
    };
    await send(
      "/admin/drop-offs",
      await company.shipmentInput(cargo),
      ({ shipment: { id, tracking_number }, pieces }) => {
        const shipment = { id, tracking_number, customer, received: quantity, damagedByRepacking: 0 };
        model.shipments.push(shipment);
        model.pieces.push(...pieces.map(({ id, barcode }) => model.newPiece({ id, barcode, shipment })));
        return true;
      },
    );
  }

  async function assign() {
    const container = containerThatIs("loading");
    const { shipment } = likely(model.pieces, (piece) => !piece.container);
    const present = model.piecesOf(shipment).filter(({ lost }) => !lost);
    const loose = present.filter((piece) => !piece.container);
    const isIn = present.length > 0 && present.every((piece) => piece.container === container);
    const reply = await admin.try.post(`/shipments/${shipment.id}/assign/${container.id}`);
    if (agree(reply, container.status === "loading" && (loose.length > 0 || isIn)))
      for (const piece of loose) piece.container = container;
  }

  function scanIn() {
    const container = containerThatIs("loading");
    const piece = likely(model.pieces, (each) => !each.container || (each.container === container && !each.scanned));
    return scan(container, piece, "load", () => model.scanIn(piece, container));
  }

  function strip() {
    const container = containerThatIs("arrived");
    const piece = likely(model.pieces, (each) => each.container === container);
    return scan(container, piece, "unload", () => model.strip(piece, container));
  }

  async function move() {
    const container = likely(model.containers, (each) => model.aboard(each).length > 0);
    const status = pick(NEXT[container.status]);
    agree(
      await admin.try.put(`/admin/containers/${container.id}/status`, { status, reason }),
      model.move(container, status),
    );
  }

  async function finish() {
    const container = containerThatIs("arrived");
    agree(await admin.try.post(`/admin/containers/${container.id}/stripping/finish`, {}), model.finish(container));
  }

  function lose() {
    const piece = pick(model.pieces);
    return mark(piece, "missing", () => model.lose(piece));
  }

  function findOrWriteOff() {
    const piece = likely(model.pieces, ({ lost }) => lost);
    return chance(0.5)
      ? mark(piece, "found", () => model.find(piece))
      : mark(piece, "write-off", () => model.writeOff(piece));
  }

  async function correctLoad() {
    const container = likely(model.containers, hasLeft);
    const piece = likely(model.pieces, (each) => !each.container || each.container === container);
    const action = piece.container ? "unload" : "load";
    const isApt = piece.container ? piece.container === container : piece.lost !== "written_off";
    const reply = await admin.try.post(`/admin/containers/${container.id}/correct-cargo`, {
      action,
      barcodes: [piece.barcode],
      reason,
    });
    if (!agree(reply, hasLeft(container) && isApt)) return;
    if (action === "unload") model.takeOff(piece);
    else Object.assign(piece, { container, lost: undefined });
  }

  async function damage() {
    const piece = pick(model.pieces);
    piece.damaged = !piece.damaged;
    await admin.put(`/admin/pieces/${piece.id}/condition`, { condition: piece.damaged ? "damaged" : "good" });
  }

  /** Sent by both devices at once, of which only one may succeed. */
  async function sendTwice(path, body, isAllowed) {
    const replies = await Promise.all(devices.map((device) => device.try.post(path, body)));
    const [first, second] = replies.sort((a, b) => a.status - b.status);
    agree(second, false);
    return agree(first, isAllowed) && first.body;
  }

  async function repack() {
    const { shipment } = likely(model.pieces, model.isOnFloor);
    const old = [...new Set([1, 2, 3].map(() => likely(model.piecesOf(shipment), model.isOnFloor)))];
    const quantity = pick([1, 2, 3]);
    const repacking = await sendTwice(
      `/admin/shipments/${shipment.id}/repackings`,
      {
        barcodes: old.map(({ barcode }) => barcode),
        items: [{ ...CARTONS, description: "Bales", quantity, weight_kg: quantity * PIECE_KG }],
      },
      old.every(model.isOnFloor),
    );
    if (!repacking) return;
    const { pieces } = await admin.get(`/shipments/${shipment.id}/pieces`);
    const damaged = old.some((piece) => piece.damaged);
    const made = pieces.slice(-quantity).map(({ id, barcode }) => model.newPiece({ id, barcode, shipment, damaged }));
    model.exchange(old, made);
    model.repackings.push({ id: repacking.id, shipment, old, made, damaged });
  }

  async function undoRepacking() {
    if (model.repackings.length === 0) return repack();
    const repacking = likely(model.repackings, ({ made }) => made.every(model.isOnFloor));
    const { id, old, made, damaged } = repacking;
    const isAllowed = made.every(model.isOnFloor) && made.some((piece) => piece.damaged) === damaged;
    if (!(await sendTwice(`/admin/repackings/${id}/undo`, {}, isAllowed))) return;
    model.exchange(made, old);
    repacking.isUndone = true;
  }

  async function scanOldLabel() {
    if (model.retired.length === 0) return repack();
    const scan = { barcode: pick(model.retired).barcode, action: "load" };
    const { body } = await pick(devices).try.post(`/admin/containers/${containerThatIs("loading").id}/scans`, scan);
    expect(body.code).toBe("piece_repacked");
  }

  async function changeOwner() {
    const [shipment, customer] = [pick(model.shipments), pick(model.customers)];
    const reply = await admin.try.post(`/shipments/${shipment.id}/change-customer`, {
      customer_id: customer.id,
      reason,
    });
    if (agree(reply, shipment.customer !== customer)) shipment.customer = customer;
  }

  async function merge() {
    const [from, into] = [pick(model.customers), pick(model.customers)];
    if (!agree(await admin.try.post(`/admin/customers/${from.id}/merge`, { customer_id: into.id }), from !== into))
      return;
    model.merge(from, into);
    model.customers.push(await customerWithPhone(company));
  }

  /** The same again changes nothing, and the same id with other contents is refused. */
  async function replay() {
    const { path, body } = pick(sent);
    const reply = await pick(devices).try.post(path, body);
    if (model.retired.some(({ barcode }) => barcode === body.barcode))
      return expect(reply.body.code).toBe("piece_repacked");
    agree(reply, true);
    expect((await pick(devices).try.post(path, { ...body, notes: "Other contents" })).body.code).toBe("id_reused");
  }

  const sendMessages = () => pick(model.customers).send();

  return {
    first: receive,
    all: [
      ...[receive, receive, assign, assign, scanIn, scanIn, strip, strip, move, move, move, move, finish, lose],
      ...[findOrWriteOff, correctLoad, damage, changeOwner, merge, replay, sendMessages],
      ...[repack, repack, undoRepacking, undoRepacking, scanOldLabel],
    ],
  };
}
