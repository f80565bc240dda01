// What the cargo should be after each step, in the simplest terms. It shares no code with the product.

const STAGES = ["received", "loaded", "in_transit", "arrived", "ready_for_pickup"];
const STAGE_ABOARD = { loading: "loaded", ready: "loaded", shipped: "in_transit", arrived: "arrived" };

export const PIECE_KG = 25;
export const hasLeft = ({ status }) => status === "shipped" || status === "arrived";

export class CargoModel {
  /** Each has `container`, `lost`, `scanned`, `stripped` and `damaged`. */
  pieces = [];
  shipments = [];
  containers = [];
  customers = [];
  /** Each has its `old` pieces, those that it `made`, whether they were `damaged`, and `isUndone`. */
  repackings = [];
  /** The pieces whose labels a repacking, or its undoing, has replaced. */
  retired = [];
  serial = 0;

  newPiece = (fields) => ({ container: null, scanned: false, serial: ++this.serial, ...fields });

  stageOf({ container, stripped }) {
    return stripped ? "ready_for_pickup" : container ? STAGE_ABOARD[container.status] : "received";
  }
  statusOfPiece = (piece) => piece.lost ?? this.stageOf(piece);
  piecesOf = (shipment) => this.pieces.filter((piece) => piece.shipment === shipment);
  aboard = (container) => this.pieces.filter((piece) => piece.container === container);

  statusOf(shipment) {
    const counted = this.piecesOf(shipment).filter(({ lost }) => lost !== "written_off");
    return STAGES.find((stage) => counted.some((piece) => this.stageOf(piece) === stage)) ?? "cancelled";
  }

  hasReached = (shipment, stage) =>
    this.piecesOf(shipment).some((piece) => STAGES.indexOf(this.stageOf(piece)) >= STAGES.indexOf(stage));

  takeOff(piece) {
    Object.assign(piece, { container: null, scanned: false, stripped: false });
  }

  /** Each of these says whether the step is allowed, and if so takes it. */
  scanIn(piece, container) {
    const isAssigned = piece.container === container;
    if (piece.lost === "written_off" || !(isAssigned || (!piece.container && container.status === "loading")))
      return false;
    Object.assign(piece, { container, scanned: true, lost: undefined });
    return true;
  }

  strip(piece, container) {
    if (container.status !== "arrived" || piece.lost === "written_off") return false;
    // One that already came out of another container is only listed as over.
    if (piece.container !== container && piece.stripped && !piece.lost) return true;
    Object.assign(piece, {
      scanned: piece.scanned && piece.container === container,
      container,
      stripped: true,
      lost: undefined,
    });
    return true;
  }

  lose(piece) {
    if (piece.lost === "written_off") return false;
    if (!piece.lost) Object.assign(piece, { lost: "missing", lostAshore: piece.container?.status === "arrived" });
    if (piece.container?.status === "loading") this.takeOff(piece);
    return true;
  }

  find(piece) {
    if (!piece.lost) return false;
    Object.assign(piece, { lost: undefined, stripped: piece.container?.status === "arrived" });
    return true;
  }

  writeOff(piece) {
    if (!piece.lost) return false;
    piece.lost = "written_off";
    if (piece.container && !hasLeft(piece.container)) this.takeOff(piece);
    return true;
  }

  move(container, status) {
    if (status === "ready" && this.aboard(container).length === 0) return false;
    for (const piece of this.aboard(container)) {
      if (container.status === "arrived") {
        piece.stripped = false;
        if (piece.lost === "missing" && piece.lostAshore) piece.lost = undefined;
      }
      const comesOff = status === "loading" ? piece.lost : status === "ready" && piece.lost === "written_off";
      if (comesOff) this.takeOff(piece);
    }
    Object.assign(container, { status, isFinished: false });
    return true;
  }

  finish(container) {
    if (container.status !== "arrived") return false;
    if (!container.isFinished)
      for (const piece of this.aboard(container)) if (!piece.stripped && !piece.lost) this.lose(piece);
    container.isFinished = true;
    return true;
  }

  isOnFloor = (piece) => this.pieces.includes(piece) && !piece.container && !piece.lost;

  /** Keeps each shipment's pieces in the order in which they were made. */
  exchange(outgoing, incoming) {
    const damagedIn = (pieces) => pieces.filter(({ damaged }) => damaged).length;
    outgoing[0].shipment.damagedByRepacking += damagedIn(incoming) - damagedIn(outgoing);
    this.pieces = [...this.pieces.filter((piece) => !outgoing.includes(piece)), ...incoming].sort(
      (a, b) => a.serial - b.serial,
    );
    this.retired = [...this.retired.filter((piece) => !incoming.includes(piece)), ...outgoing];
  }

  merge(from, into) {
    for (const shipment of this.shipments) if (shipment.customer === from) shipment.customer = into;
    this.customers.splice(this.customers.indexOf(from), 1);
  }
}
