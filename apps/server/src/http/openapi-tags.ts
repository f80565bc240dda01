import type { oas31 } from "zod-openapi";

/** By the router's name in `appRouter`. */
const DESCRIPTIONS: Record<string, string> = {
  setup: "Opening the first company on a new server",
  auth: "Signing in and out, passwords and two-step codes",
  tenant: "The company's details and branding",
  users: "The team's accounts and roles",
  ports: "Ports by UN/LOCODE, and where they lie",
  routes: "The pairs of ports that the company sails between",
  originWarehouses: "Where suppliers deliver",
  marks: "Customers' shipping marks, and their cards",
  parcels: "Parcels announced by their courier numbers",
  customers: "The people and firms that send cargo",
  shipments: "Cargo from intake to delivery, and its tracking",
  containers: "Loading, sailing and arrival",
  tariffs: "Prices by route and kind of cargo",
  cargoCategories: "The kinds of cargo that have rates of their own",
  customerRates: "A customer's own rates on a route",
  quotes: "What cargo would cost",
  exchangeRates: "Rates between currencies",
  invoices: "Billing for cargo",
  creditNotes: "Corrections to issued invoices",
  payments: "Money taken and refunded",
  statements: "What customers owe",
  cashClose: "A day's takings",
  costs: "What a container cost, and its profit",
  receipts: "Signed hand-overs of cargo",
  attachments: "Photos and files kept with a record",
  billingDocuments: "Invoices, receipts and statements as files",
  cargoDocuments: "Labels, bills of lading and manifests as files",
  jobs: "Documents that are made in the background",
  messages: "The outbox of email, SMS and WhatsApp",
  channels: "The company's messaging providers",
  tickets: "Customers' questions, and the team's answers",
  faq: "Frequently asked questions",
  notifications: "What a user is told, and by which channel",
  portal: "A customer's view of their own account",
  pickups: "Requests to collect cargo",
  bookings: "Space asked for before the cargo comes in",
  access: "Guest links and magic links",
  dashboard: "The day's figures and tasks",
  search: "Quick search across records",
  reports: "Figures over a period",
  profile: "The signed-in user's own details",
  branches: "Offices, each limited to its ports",
  settings: "A user's preferences, privacy and security",
  rules: "The company's business rules and limits",
  audit: "Who changed what, and when",
  dcsa: "Cargo's events in the form of DCSA Track & Trace 2.2",
  webhooks: "Signed calls to other systems when something happens",
  apiKeys: "Keys by which other systems sign in",
  exports: "Lists, or the whole company, as files",
  imports: "Customers, shipments and balances from a spreadsheet",
  installation: "The state of the server's backups and disk",
  vessels: "Ships, their positions and alerts",
  ais: "Ships' positions from AIS",
  warehouse: "Receiving, scanning, stripping and missing pieces",
  warehouseDocuments: "The warehouse's papers as files",
};

/** A router that is not described above is described by its first calls. */
export function tagsOf(operations: oas31.OperationObject[]): oas31.TagObject[] {
  const names = new Set(operations.flatMap(({ tags }) => tags ?? []));
  const summariesOf = (name: string): string[] =>
    operations.flatMap(({ tags, summary }) => (summary && tags?.includes(name) ? summary : []));
  return [...names].map((name) => ({
    name,
    description: DESCRIPTIONS[name] ?? summariesOf(name).slice(0, 3).join(". "),
  }));
}
