// Where a parameter's values come from. Each source is given `list`, which asks as the caller, and the `admin`.
import { DROP_OFF_NUMBER } from "../data-set/single-records.mjs";
import { inDays } from "../journeys.mjs";

const from =
  (path, pick = ({ id }) => id) =>
  async ({ list }) =>
    (await list(path)).map(pick);

/** The branch's port, so that an admin and a branch ask for the same records. */
const TO_BRANCH = "destination_port=CMDLA";
const atSea = (pick) => from(`/shipments?status=in_transit&${TO_BRANCH}`, pick);
const loaded = (pick) => from(`/shipments?status=loaded&${TO_BRANCH}`, pick);
const containers = (status) => from(`/admin/containers?status=${status}&${TO_BRANCH}`);

/** The data set is made by a release that has no quotes. */
async function newQuote({ admin }) {
  const [{ origin_port, destination_port }] = (await admin("GET", `/shipments?type=goods&${TO_BRANCH}&limit=1`))
    .shipments;
  return admin("POST", "/admin/quotes", { origin_port, destination_port, items: [{ volume_cbm: 2, weight_kg: 300 }] });
}

/** For a {name} in a path or a query. */
const BY_NAME = {
  code: atSea((shipment) => shipment.tracking_number),
  shipment_id: atSea(),
  customer_id: atSea((shipment) => shipment.customer_id),
  container_id: atSea((shipment) => shipment.container_id),
  container_number: atSea((shipment) => shipment.containers[0].container_number),
  name: atSea(({ customer }) => customer.name.split(" ")[1]),
  phone: atSea(({ customer }) => customer.phone),
  unbilled_customer: loaded((shipment) => shipment.customer_id),
  unbilled_container: loaded((shipment) => shipment.container_id),
  invoice_id: from("/invoices"),
  category: () => ["general", "privacy", "security", "currency", "notifications"],
  month_ago: () => [inDays(-30)],
  today: () => [inDays(0)],
};

/** For a path's own parameter. The longest start of the path wins. */
const BY_PATH = {
  "/shipments/{id}": BY_NAME.shipment_id,
  "/admin/shipments/{id}": BY_NAME.shipment_id,
  "/customers/{id}": BY_NAME.customer_id,
  "/admin/customers/{id}": BY_NAME.customer_id,
  "/admin/containers/{id}": BY_NAME.container_id,
  "/admin/containers/{id}/invoice-preview": containers("loading"),
  "/admin/containers/{id}/load-plan": containers("loading"),
  "/admin/containers/{id}/loading-check": containers("loading"),
  "/admin/containers/{id}/partly-aboard": containers("loading"),
  "/admin/containers/{id}/stripping": containers("arrived"),
  "/admin/containers/unassigned-items/{id}": containers("loading"),
  "/users/{id}": from("/colleagues"),
  "/ports/{code}": () => ["AEJEA", "CMDLA"],
  async "/admin/drop-offs/{id}"({ list }) {
    const [shipment] = await list(`/shipments?search=${DROP_OFF_NUMBER}`);
    return shipment ? from(`/admin/shipments/${shipment.id}/drop-offs`)({ list }) : [];
  },
  "/admin/quotes/{id}": async (source) => [(await newQuote(source)).id],
  "/quote-links/{token}": async (source) => [(await newQuote(source)).token],
  async "/guest/{token}"({ admin }) {
    const [{ id, customer_id }] = (await admin("GET", `/shipments?status=in_transit&${TO_BRANCH}&limit=1`)).shipments;
    const link = { mode: "guest", shipment_id: id, channels: ["copy"] };
    return [(await admin("POST", `/admin/customers/${customer_id}/access`, link)).token];
  },
};

/** Optional parameters without which a read does none of its work. */
export const NEEDED_QUERIES = {
  "/search": { search: "{code}" },
  "/invoices/preview": { customer_id: "{unbilled_customer}", container_id: "{unbilled_container}" },
  "/delivery-receipts/release-check": { customer_id: "{customer_id}" },
  "/admin/customers/look-alikes": { name: "{name}", phone: "{phone}" },
};

/** With no hint, the {id} of /things/{id}/… comes from the list at /things. */
export function sourceOf(path, name) {
  const hinted = Object.keys(BY_PATH).filter((start) => path.startsWith(start) && start.includes(`{${name}}`));
  const [longest] = hinted.sort((a, b) => b.length - a.length);
  return BY_PATH[longest] ?? (name === "id" ? from(path.split("/{id}")[0]) : BY_NAME[name]);
}
