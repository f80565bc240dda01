import { z } from "zod";
import { calendarDate, id, optional, text } from "../../../platform/schemas/fields";
import { listInput, pageOut } from "../../../platform/schemas/lists";
import { choiceOut, idOut, instantOut } from "../../../platform/schemas/outputs";

export const RECORD_KINDS = [
  "shipment",
  "container",
  "customer",
  "invoice",
  "payment",
  "receipt",
  "ticket",
  "vessel",
  "route",
  "tariff",
  "cargo_category",
  "exchange_rate",
  "user",
  "api_key",
  "branch",
  "webhook",
  "import",
  "unclaimed",
  "company",
] as const;
export type RecordKind = (typeof RECORD_KINDS)[number];

export const OPERATIONS = ["create", "update", "delete"] as const;
export type Operation = (typeof OPERATIONS)[number];

/** An entry shows the changes to this many records, and counts the rest. */
export const MAX_RECORDS_SHOWN = 10;

export const listAuditInput = listInput(["created_at"], "desc").extend({
  user_id: optional(id()),
  record_id: optional(id()),
  kind: optional(z.enum(RECORD_KINDS)),
  action: optional(text(100)).meta({ description: "Such as `containers.depart`, or `delete` for every kind" }),
  from: optional(calendarDate()),
  to: optional(calendarDate()),
});
export type ListAuditInput = z.output<typeof listAuditInput>;

const recordOut = z
  .object({ kind: choiceOut(RECORD_KINDS), id: idOut, name: z.string().nullable(), exists: z.boolean() })
  .meta({ id: "AuditRecord" });
export type AuditRecord = z.output<typeof recordOut>;

const valueOut = z
  .object({
    value: z.string(),
    currency: z.string().optional().meta({ description: "Present when the value is money" }),
    name: z.string().optional().meta({ description: "Present when the value is a port, or a record that exists" }),
  })
  .meta({ id: "AuditValue" });
export type AuditValue = z.output<typeof valueOut>;

const changeOut = z
  .object({
    record: recordOut,
    table: z.string().meta({ description: "The record's own, or that of a part such as `shipment_items`" }),
    label: z.string().nullable(),
    operation: choiceOut(OPERATIONS),
    fields: z.array(z.object({ field: z.string(), old: valueOut.nullable(), new: valueOut.nullable() })),
  })
  .meta({ id: "AuditChange" });
export type AuditChange = z.output<typeof changeOut>;

const givenOut = valueOut.extend({ field: z.string() }).meta({ id: "AuditGivenValue" });
export type GivenValue = z.output<typeof givenOut>;

export const auditEntryOut = z
  .object({
    id: idOut,
    created_at: instantOut,
    actor: z.enum(["user", "visitor", "system"]),
    user: z.object({ id: idOut, name: z.string() }).nullable(),
    action: z.string(),
    reason: z.string().nullable(),
    record: recordOut.nullable().meta({ description: "What the action was aimed at" }),
    changes: z.array(changeOut),
    values: z.array(givenOut).meta({
      description: "Which part of the record it was aimed at, and what was sent, where `changes` does not say",
    }),
    more_records: z.int().meta({ description: "How many other records it changed. Filter by one to see its changes" }),
  })
  .meta({ id: "AuditEntry" });
export type AuditEntry = z.output<typeof auditEntryOut>;

export const auditListOut = pageOut.extend({ entries: z.array(auditEntryOut) });
