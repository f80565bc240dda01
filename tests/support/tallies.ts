import { expect } from "vitest";

// What the triggers keep, against the plain counts, as each caller sees both.

const counted = (figure, from, { status = "NULL", user = "NULL", count = "*" } = {}) =>
  `SELECT '${figure}', ${status}::text, (${user})::uuid, count(${count}) FROM ${from} GROUP BY 2, 3`;

const PLAIN_COUNTS = [
  counted("shipments", "shipments WHERE archived_at IS NULL"),
  counted("bookings", "bookings JOIN shipments ON id = shipment_id WHERE archived_at IS NULL"),
  counted("shipments_handled", "shipment_events WHERE author_id IS NOT NULL", {
    user: "author_id",
    count: "DISTINCT shipment_id",
  }),
  counted("containers", "containers", { status: "status" }),
  counted("customers", "customers WHERE archived_at IS NULL AND merged_into_id IS NULL"),
  counted("invoices", "invoices"),
  counted("credit_notes", "credit_notes"),
  counted("payments", "payments", {
    user: "CASE WHEN status NOT IN ('failed', 'void') AND method <> 'opening_balance' THEN cashier_id END",
  }),
  counted("delivery_receipts", "delivery_receipts", {
    user: "CASE WHEN status IN ('completed', 'partial') THEN clerk_id END",
  }),
  counted("pickup_requests", "pickup_requests"),
  counted("tickets", "tickets", { status: "status" }),
  counted("ticket_replies", "ticket_replies", { user: "author_id" }),
  counted("messages", "messages"),
];

const SOLD = "FILTER (WHERE issued_at IS NOT NULL AND kind <> 'opening_balance')";

/** Each is a stored select and its plain one. */
const PAIRS = {
  tallies: [
    "SELECT figure, status, user_id, sum(count) FROM tallies GROUP BY 1, 2, 3 HAVING sum(count) <> 0",
    PLAIN_COUNTS.join(" UNION ALL "),
  ],
  invoice_tallies: [
    "SELECT sum(paid), sum(cancelled), sum(invoiced), sum(credited), sum(amount_paid) FROM invoice_tallies",
    `SELECT count(issued_at) FILTER (WHERE cancelled_at IS NULL AND amount_due = 0), count(cancelled_at),
       sum(total) ${SOLD}, sum(amount_credited) ${SOLD}, sum(amount_paid) FROM invoices`,
  ].map((sums) => `SELECT coalesce(sum, 0) FROM (${sums}) s (a, b, c, d, e), unnest(ARRAY[a, b, c, d, e]) sum`),
  uninvoiced_pieces: [
    "SELECT piece_id, shipment_id, shipment_created_at FROM uninvoiced_pieces",
    `SELECT p.id, s.id, s.created_at FROM pieces p JOIN shipments s ON s.id = shipment_id WHERE NOT EXISTS (
       SELECT FROM billed_pieces JOIN invoices i ON i.id = invoice_id WHERE piece_id = p.id AND issued_at IS NOT NULL)`,
  ],
  customers_aboard: [
    "SELECT id, count_seen_aboard(id, branch_tokens()) FROM containers WHERE current_branch() IS NOT NULL",
    `SELECT id, (SELECT count(*) FROM container_customers WHERE container_id = containers.id) FROM containers
     WHERE current_branch() IS NOT NULL`,
  ],
};

/** Returns the figures that are tallied for the caller. */
export async function expectTalliesTrue(database, scope, label) {
  const asText = (select) => `ARRAY(SELECT r::text FROM (${select}) r ORDER BY 1)`;
  const sides = [0, 1].map((side) => {
    const fields = Object.entries(PAIRS).map(([name, selects]) => `'${name}', ${asText(selects[side])}`);
    return `json_build_object(${fields})`;
  });
  // One statement, since jobs go on writing.
  const { rows } = await database.withTenant(scope, ({ query }) =>
    query(`SELECT ${sides[0]} AS stored, ${sides[1]} AS plain`),
  );
  expect(rows[0].stored, label).toEqual(rows[0].plain);
  return new Set(rows[0].stored.tallies.map((row) => /\w+/.exec(row)[0]));
}
