import { type Condition, reads, type Table, type Tables } from "@tallyship/db/reads";
import { type Expression, type SelectQueryBuilder, sql } from "kysely";
import type { Searchable } from "../../../platform/paging/search";
import { hasCourierNumber } from "../../cargo";
import { holderOf } from "../../customers";
import type { FoundRecord, RecordKind } from "./schemas";

export interface Candidate extends Omit<FoundRecord, "kind"> {
  /** The texts that count as an exact match. Omitted where any match by reference is exact. */
  names?: (string | null)[];
}

export interface Reference {
  typed: string;
  upper: string;
  /** Finds it as whole words of the table's `search_text`. */
  phrase: Condition;
}

interface Source {
  table: Searchable | "vessels";
  /** The newest first. */
  view: SelectQueryBuilder<Tables, never, Candidate>;
  byReference(reference: Reference): Condition;
  /** Finds it by a code that is compared without its case and separators. Any such match is exact. */
  byKey?(typed: string): Condition;
  /** Words do not find an archived record, though its reference does. */
  isArchivable?: boolean;
}

function viewOf<Name extends Table>(
  query: SelectQueryBuilder<Tables, Name, Candidate>,
  newestBy = "created_at",
): Source["view"] {
  return query.orderBy(sql.ref(newestBy), "desc") as unknown as Source["view"];
}

function customerNameOf(table: Table): Expression<string | null> {
  const id = sql.ref<string>(`${table}.customer_id`);
  return reads.selectFrom("customers").select("name").where("customers.id", "=", id).$asScalar();
}

const detail = (value: Expression<string | null>) => sql<string | null>`${value}`.as("detail");

export const SOURCES: Record<RecordKind, Source> = {
  shipment: {
    table: "shipments",
    view: viewOf(
      reads.selectFrom("shipments").select(["id", "tracking_number as title", detail(customerNameOf("shipments"))]),
    ),
    byReference({ typed, upper }) {
      const labelled = (table: "pieces" | "retired_labels") =>
        reads.selectFrom(table).select("shipment_id").where("barcode", "in", [typed, upper]);
      const scanned = labelled("pieces").unionAll(labelled("retired_labels"));
      // As an array, since an OR over two tables could use neither's index.
      return sql`(tracking_key = ${upper} OR id = ANY(ARRAY${scanned}))`;
    },
    byKey: hasCourierNumber,
    isArchivable: true,
  },
  container: {
    table: "containers",
    view: viewOf(
      reads
        .selectFrom("containers")
        .select([
          "id",
          "container_number as title",
          detail(sql`(SELECT origin_port || ' – ' || destination_port FROM routes WHERE routes.id = route_id)`),
          sql<string[]>`ARRAY[container_number, master_bl]`.as("names"),
        ]),
    ),
    byReference: ({ phrase }) => phrase,
  },
  customer: {
    table: "customers",
    view: viewOf(
      reads
        .selectFrom("customers")
        .select([
          "id",
          "name as title",
          detail(sql`coalesce(phone, email, code)`),
          sql<string[]>`ARRAY[name, code, company, email, phone]`.as("names"),
        ]),
    ),
    byReference: ({ phrase }) => phrase,
    byKey: (typed) => sql`id = (SELECT ${holderOf(typed)})`,
    isArchivable: true,
  },
  invoice: {
    table: "invoices",
    view: viewOf(
      reads.selectFrom("invoices").select(["id", "invoice_number as title", detail(customerNameOf("invoices"))]),
    ),
    byReference: ({ upper }) => sql`invoice_number = ${upper}`,
  },
  payment: {
    table: "payments",
    view: viewOf(
      reads.selectFrom("payments").select(["id", "receipt_number as title", detail(customerNameOf("payments"))]),
    ),
    byReference: ({ upper }) => sql`receipt_number = ${upper}`,
  },
  receipt: {
    table: "delivery_receipts",
    view: viewOf(
      reads.selectFrom("delivery_receipts").select(["id", "receipt_number as title", "recipient_name as detail"]),
    ),
    byReference: ({ upper }) => sql`receipt_number = ${upper}`,
  },
  quote: {
    table: "quotes",
    view: viewOf(
      reads
        .selectFrom("quotes")
        .select(["id", "quote_number as title", detail(sql`coalesce(${customerNameOf("quotes")}, contact_name)`)]),
    ),
    byReference: ({ upper }) => sql`quote_number = ${upper}`,
  },
  ticket: {
    table: "tickets",
    view: viewOf(
      reads.selectFrom("tickets").select(["id", "ticket_number as title", "subject as detail"]),
      "last_activity_at",
    ),
    byReference: ({ upper }) => sql`ticket_number = ${upper}`,
  },
  vessel: {
    table: "vessels",
    view: viewOf(
      reads
        .selectFrom("vessels")
        .select([
          "id",
          "name as title",
          detail(sql`coalesce('IMO ' || imo, mmsi)`),
          sql<string[]>`ARRAY[name, imo, 'IMO ' || imo, mmsi]`.as("names"),
        ]),
    ),
    byReference: ({ phrase }) => phrase,
    isArchivable: true,
  },
};

export const EXPECTED_PARCELS = reads
  .selectFrom("parcels")
  .select(["id", "courier_number as title", detail(customerNameOf("parcels"))]);

/** Once claimed, it is found as its shipment. */
export const UNCLAIMED_CARGO = reads
  .selectFrom("unclaimed_cargo")
  .select(["id", "reference as title", "supplier_reference as detail"])
  .where("status", "<>", "claimed");
