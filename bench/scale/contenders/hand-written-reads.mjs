// Each read as one statement, and its rows as Tallyship's reply. The benchmark checks that the two are equal.
// It leaves out the rules for what the data set does not have, such as vehicles, a company's own ports and declined bookings.
import { createRequire } from "node:module";

const PORTS = createRequire(import.meta.url)("sea-ports/lib/ports.json");
const LOADABLE = ["received", "processing", "loaded"];

const instant = (column) => `to_char(${column}, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') AS ${column}`;
const many = (name, select) => `coalesce((SELECT json_agg(r) FROM (${select}) r), '[]') AS ${name}`;

const PIECES = many(
  "pieces",
  "SELECT item_id, status, last_stage, container_id, condition FROM pieces WHERE shipment_id = s.id",
);
const ITEMS = many(
  "items",
  `SELECT id, shipment_id, description, quantity, weight_kg, value, length_cm, width_cm, height_cm, hs_code, vin, make,
     round(coalesce(volume_cbm, length_cm * width_cm * height_cm * quantity * 0.000001, 0), 4) AS volume_cbm,
     model, year, this_side_up, do_not_stack
   FROM shipment_items WHERE shipment_id = s.id ORDER BY position`,
);
const CONTAINERS = many(
  "containers",
  `SELECT id, container_number, status, vessel_name, voyage, estimated_departure, estimated_arrival,
     ${instant("departed_at")}, ${instant("arrived_at")}
   FROM containers WHERE id = ANY(ARRAY(SELECT container_id FROM pieces WHERE shipment_id = s.id))
   ORDER BY estimated_departure`,
);
const EVENTS = many(
  "events",
  `SELECT kind, status, location, ${instant("occurred_at")}, piece_count, estimated_delivery
   FROM shipment_events WHERE shipment_id = s.id AND kind <> 'customer_changed' ORDER BY sequence`,
);

const SHIPMENTS = `SELECT id, version, ${instant("created_at")}, tracking_number, status, type, customer_id, origin_port,
    destination_port, marks, insured, special_instructions, estimated_delivery, container_id, piece_count, weight_kg,
    round(volume_cbm, 4) AS volume_cbm, ${instant("archived_at")}, ${PIECES}, ${ITEMS}, ${CONTAINERS},
    (SELECT to_json(c) FROM (SELECT id, code, name, phone FROM customers WHERE id = s.customer_id) c) AS customer,
    CASE WHEN consignee_name IS NOT NULL THEN
      json_build_object('name', consignee_name, 'phone', consignee_phone, 'address', consignee_address) END AS consignee,
    CASE WHEN shipper_name IS NOT NULL THEN json_build_object('name', shipper_name, 'address', shipper_address) END AS shipper
  FROM shipments s`;

const TRACKING = `SELECT s.tracking_number, s.status, s.origin_port, s.destination_port, s.piece_count, s.estimated_delivery,
    c.vessel_name, c.estimated_departure, ${instant("departed_at")}, ${instant("arrived_at")}, ${PIECES}, ${EVENTS},
    (SELECT CASE WHEN confirmed_at IS NULL AND s.status = 'booked' THEN 'pending' ELSE 'confirmed' END
     FROM bookings WHERE shipment_id = s.id) AS booking_status
  FROM shipments s LEFT JOIN containers c ON c.id = s.container_id WHERE s.tracking_key = upper($1)`;

const port = (code) => ({ code, name: PORTS[code]?.name ?? code, country: code.slice(0, 2) });

/** Moves a row's pieces into `placement`, and names its ports. */
function withPlaces(row) {
  const places = new Map();
  for (const { status, last_stage, container_id } of row.pieces) {
    const key = `${status} ${last_stage} ${container_id}`;
    if (!places.has(key))
      places.set(key, { status, last_stage: last_stage ?? undefined, container_id, piece_count: 0 });
    places.get(key).piece_count++;
  }
  row.pieces = undefined;
  row.placement = [...places.values()];
  row.origin = port(row.origin_port);
  row.destination = port(row.destination_port);
  return row;
}

function shipment(row) {
  const loadable = row.pieces.filter(({ container_id, status }) => !container_id && LOADABLE.includes(status));
  for (const item of row.items) item.unassigned_quantity = loadable.filter(({ item_id }) => item_id === item.id).length;
  row.container_ids = row.containers.map(({ id }) => id);
  row.damaged_piece_count = row.pieces.filter(({ condition }) => condition === "damaged").length;
  row.total_value = row.items.reduce((total, { value }) => total + value, 0).toFixed(2);
  row.warnings = [];
  return withPlaces(row);
}

function tracking(row) {
  for (const place of withPlaces(row).placement) place.container_id = undefined;
  return row;
}

export const READS = [
  {
    name: "one",
    pattern: /^\/api\/shipments\/([\da-f-]{36})$/,
    sql: `${SHIPMENTS} WHERE id = $1`,
    present: ([row]) => row && shipment(row),
  },
  {
    name: "page",
    pattern: /^\/api\/shipments\?limit=20&total=false$/,
    sql: `${SHIPMENTS} WHERE s.archived_at IS NULL ORDER BY s.created_at DESC, id DESC LIMIT 20`,
    present: (rows) => ({ shipments: rows.map(shipment) }),
  },
  {
    name: "track",
    pattern: /^\/api\/shipments\/track\/([\w-]+)$/,
    isPublic: true,
    sql: TRACKING,
    present: ([row]) => row && tracking(row),
  },
];
