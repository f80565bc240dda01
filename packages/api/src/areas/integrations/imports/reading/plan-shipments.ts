import { m } from "@tallyship/i18n/messages";
import { unique } from "../../../../lib/collections";
import { type CategoryChoice, servesType } from "../../../billing/browser";
import { type ImportedShipment, type ItemInput, MAX_ITEMS, MAX_PIECES, trackingKey } from "../../../cargo";
import type { ImportSettings } from "../schemas";
import type { CategoryFinder } from "./category-finder";
import { type KnownCustomer, nameKey, namesOwner, ownerField } from "./customer-finder";
import { askOfLikenesses } from "./earlier-rows";
import { type EarlierShipment, likenessFinder } from "./earlier-shipments";
import { readItem } from "./item-row";
import type { Fingerprinted, Line, Planner, Surroundings } from "./line";
import { readDetails, type ShipmentDetails } from "./packing-row";
import { alreadyThere } from "./passed-over";

export type NewShipment = ImportedShipment & Fingerprinted;

export interface ShipmentLookups {
  findCustomer(line: Line): KnownCustomer | null;
  findPort(typed: string): string[];
  findCategory: CategoryFinder;
  /** The customer's id for each tracking key in use. */
  tracked: Map<string, string>;
  earlier: EarlierShipment[];
  defaults: Pick<ImportSettings, "origin_port" | "destination_port">;
}

interface Row extends ShipmentDetails {
  line: Line;
  customer: KnownCustomer | null;
  item?: ItemInput;
  category?: CategoryChoice;
  fingerprint: string;
}
type Rows = [Row, ...Row[]];

const ENDS = ["origin_port", "destination_port"] as const;
const SHARED = [...ENDS, "type", "consignee_name", "consignee_phone"] as const;
const MAX_MARKS = 200;

const firstGiven = <Field extends keyof Row>(rows: Row[], field: Field): Row | undefined =>
  rows.find((row) => row[field]);
const marksOf = (rows: Row[]): string => unique(rows.flatMap(({ marks }) => marks ?? [])).join(", ");

const partiesOf = (rows: Row[]): Record<"marks" | "consignee_name" | "consignee_phone", string | null> => ({
  marks: marksOf(rows) || null,
  consignee_name: firstGiven(rows, "consignee_name")?.consignee_name ?? null,
  consignee_phone: firstGiven(rows, "consignee_phone")?.consignee_phone ?? null,
});

/** Reports the errors that only show across the rows of one shipment. */
function checkTogether(rows: Rows): void {
  for (const field of SHARED) {
    const first = firstGiven(rows, field);
    for (const row of rows)
      if (first && row[field] && row[field] !== first[field] && nameKey(row[field]) !== nameKey(first[field]))
        row.line.fail(field, m.import_cell_differs({ row: first.line.number }));
  }
  const owned = firstGiven(rows, "customer");
  let pieces = 0;
  for (const { line, customer, item } of rows) {
    if (owned && customer && customer !== owned.customer)
      line.fail(ownerField(line), m.import_cell_differs({ row: owned.line.number }));
    pieces += item?.quantity ?? 0;
    if (pieces > MAX_PIECES) line.fail("quantity", m.invalid_too_many_pieces({ max: MAX_PIECES }));
  }
  rows[MAX_ITEMS]?.line.fail("description", m.import_cell_too_many_items({ max: MAX_ITEMS }));
  if (marksOf(rows).length > MAX_MARKS)
    rows.findLast(({ marks }) => marks)?.line.fail("marks", m.invalid_text_too_long({ max: String(MAX_MARKS) }));

  // Half a shipment is never saved.
  const spoilt = rows.find(({ line }) => line.errors.length > 0)?.line;
  for (const { line } of rows)
    if (spoilt && line.errors.length === 0)
      line.fail("description", m.import_cell_shipment_held({ row: spoilt.number }));
}

function shipmentOf(rows: Rows): NewShipment {
  const given = <Field extends keyof Row>(field: Field) => firstGiven(rows, field)?.[field] ?? null;
  const items = rows.map(({ item }) => item as ItemInput);
  const columns = {
    customer_id: given("customer")?.id as string,
    origin_port: given("origin_port") as string,
    destination_port: given("destination_port") as string,
    tracking_number: given("tracking_number"),
    type: given("type") ?? (items.every(({ vin }) => vin) ? "cars" : "goods"),
    ...partiesOf(rows),
  };
  if (columns.consignee_phone && !columns.consignee_name)
    firstGiven(rows, "consignee_phone")?.line.fail("consignee_name", m.invalid_name_required());
  for (const { line, category } of rows)
    if (category && !servesType(category, columns.type)) line.fail("category", m.invalid_category_type(category));
  const [received_on = null] = rows.flatMap((row) => row.received_on ?? []).sort();
  return { columns, items, received_on, fingerprints: rows.map(({ fingerprint }) => fingerprint) };
}

/** A row is an item. Rows make one shipment by their tracking number, or else by their customer and route. */
export function planShipments(
  surroundings: Surroundings,
  { findCustomer, findPort, findCategory, tracked, earlier, defaults }: ShipmentLookups,
  askOfRemark: (line: Line) => void,
): Planner<NewShipment> {
  const groups = new Map<string, Rows>();
  const likenessOf = likenessFinder(earlier, partiesOf);

  function read(line: Line): void {
    const details = readDetails(line, surroundings, findPort);
    const tracking = details.tracking_number && trackingKey(details.tracking_number);
    // Rows with the same tracking number need the customer and the route on the first row only.
    const first = tracking ? groups.get(tracking)?.[0] : undefined;
    const customer = first?.customer && !namesOwner(line) ? first.customer : findCustomer(line);
    for (const end of ENDS)
      if (!line.failed(end)) details[end] ??= first?.[end] ?? defaults[end] ?? line.fail(end, m.invalid_required());
    const { origin_port, destination_port, received_on, marks } = details;
    if (origin_port && origin_port === destination_port) line.fail("destination_port", m.invalid_same_ports());

    const named = { customer_code: customer?.code ?? null, customer_name: customer?.name ?? null };
    const category = findCategory(line);
    const chosen = category && { category: category.name, category_id: category.id };
    line.values = { ...named, ...details, type: details.type ?? null, ...chosen };
    const read = readItem(line, surroundings);
    const item = read && category ? { ...read, category_id: category.id } : read;
    const key = tracking || [customer?.id, origin_port, destination_port].join(" ");
    const row = {
      ...details,
      line,
      customer,
      item,
      category,
      fingerprint: surroundings.fingerprint(key, item, received_on, marks),
    };
    askOfRemark(line);
    if (line.skip) return;
    // A row whose shipment cannot be identified blocks no other row.
    if (!tracking && !(customer && origin_port && destination_port)) return;
    if (groups.has(key)) groups.get(key)?.push(row);
    else groups.set(key, [row]);
  }

  /** Skips the rows under a tracking number that is in use, and fails those under another customer's. */
  function checkTracking(rows: Rows): void {
    const [{ tracking_number, customer }] = rows;
    const owner = tracking_number && tracked.get(trackingKey(tracking_number));
    for (const { line } of owner ? rows : [])
      if (customer && customer.id !== owner) line.fail("tracking_number", m.import_cell_tracking_taken());
      else line.skip = alreadyThere(tracking_number as string);
  }

  function* records(): Iterable<NewShipment> {
    const likenesses = new Map([...groups.values()].map((rows) => [rows, likenessOf(rows)]));
    const verdicts = askOfLikenesses(
      "shipments",
      [...likenesses.values()].flatMap((each) => each ?? []),
    );
    for (const [group, likeness] of likenesses) {
      const verdict = likeness && verdicts.get(likeness);
      if (!likeness) checkTracking(group);
      if (verdict === "same") for (const [line, label] of likeness?.repeated ?? []) line.skip = alreadyThere(label);
      const rows = group.filter(({ line }) => !line.skip) as Rows;
      const shipment = rows.every(({ item }) => item) && rows.length > 0 ? shipmentOf(rows) : undefined;
      checkTogether(rows);
      if (!shipment || rows[0].line.errors.length > 0) continue;
      for (const { line } of rows) Object.assign(line.values ?? {}, { type: shipment.columns.type });
      yield verdict === "correction" ? { ...shipment, replaces: likeness?.correctable } : shipment;
    }
  }
  return { read, records };
}
