import { m } from "@tallyship/i18n/messages";
import { z } from "zod";
import { code, id, optional, text, version } from "../../../platform/schemas/fields";
import { listInput, pageOut } from "../../../platform/schemas/lists";
import { choiceOut, idOut, instantOut, recordOut } from "../../../platform/schemas/outputs";
import { say } from "../../../platform/schemas/validation";
import { customerSummaryOut } from "../../customers/browser";
import { couldBeCourierNumber, isSeveralNumbers, PARCEL_STATUSES } from "./rules";

const details = z.object({
  courier_number: code(100)
    .overwrite((number) => number.normalize("NFKC").toUpperCase())
    .refine((number) => !isSeveralNumbers(number), { abort: true, ...say(m.invalid_several_numbers) })
    .refine(
      (number) => couldBeCourierNumber(number) && /^[ -~\p{Dash_Punctuation}]+$/u.test(number),
      say(m.invalid_courier_number),
    )
    .meta({ example: "SF1402938475610" }),
  description: optional(text(200)).meta({ description: "What it holds, or who sent it" }),
});

export const announceParcelInput = details.extend({
  customer_id: optional(id()).meta({ description: "Needed from the team. A customer announces their own" }),
});
export type AnnounceParcelInput = z.output<typeof announceParcelInput>;

export const updateParcelInput = details.partial().extend({ id: id(), version });
export type UpdateParcelInput = z.output<typeof updateParcelInput>;

export const listParcelsInput = listInput(["created_at"], "desc").extend({
  status: optional(z.enum(PARCEL_STATUSES)),
  customer_id: optional(id()),
});
export type ListParcelsInput = z.output<typeof listParcelsInput>;

export const parcelOut = z
  .object({
    ...recordOut,
    courier_number: z.string(),
    description: z.string().nullable(),
    status: choiceOut(PARCEL_STATUSES),
    customer_id: idOut,
    customer: customerSummaryOut,
    arrived_at: instantOut.nullable(),
    shipment: z
      .object({ id: idOut, tracking_number: z.string() })
      .nullable()
      .meta({ description: "Once it has arrived" }),
    contested: z
      .boolean()
      .nullable()
      .meta({ description: "The number is another customer's too. Null for a customer" }),
    unclaimed: z
      .object({ id: idOut, reference: z.string() })
      .nullable()
      .meta({ description: "Cargo with this number that has no owner yet. Null for a customer" }),
  })
  .meta({ id: "Parcel" });
export type Parcel = z.output<typeof parcelOut>;

export const parcelListOut = pageOut.extend({ parcels: z.array(parcelOut) });

export const courierNumberOut = z
  .object({
    id: idOut.meta({ description: "The parcel's, the drop-off's or the unclaimed cargo's" }),
    kind: choiceOut(["announced", "received", "unclaimed"]),
    number: z.string(),
    customer_id: idOut.nullable(),
    customer_name: z.string().nullable(),
    shipping_mark: z.string().nullable(),
    detail: z
      .string()
      .nullable()
      .meta({ description: "In the same order: its description, tracking number or reference" }),
    contested: z.boolean().meta({ description: "An announced number that is another customer's too" }),
  })
  .meta({ id: "CourierNumber" });
export type CourierNumber = z.output<typeof courierNumberOut>;
