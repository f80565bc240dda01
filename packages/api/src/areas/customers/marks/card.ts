import { reads } from "@tallyship/db/reads";
import { countryName } from "@tallyship/i18n/format";
import { LOCALES, type Locale } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import { leftToRight } from "@tallyship/pdf/bidi";
import type { MarkCardProps } from "@tallyship/pdf/props/cargo";
import { invalidFields } from "../../../lib/refusals";
import type { TenantContext } from "../../../platform/context";
import type { PreparedDocument } from "../../../platform/documents/prepared-document";
import { allWarehouses, prepare, type SupplierLanguage, type WarehouseView } from "../../company";
import { refusal } from "../errors";
import { SHIPPING_MARK } from "./marks";
import type { MarkCardInput } from "./schemas";
import SUPPLIER_WORDS from "./supplier-words.json" with { type: "json" };

type Words = typeof SUPPLIER_WORDS.zh;

const markView = reads.selectFrom("customers").select(["language", SHIPPING_MARK.as("shipping_mark")]);

export async function getShippingMark(
  ctx: TenantContext,
  id: string,
): Promise<{ shipping_mark: string; language: Locale; origin_warehouses: WarehouseView[] }> {
  const [[customer], origin_warehouses] = await Promise.all([
    ctx.read(markView.where("id", "=", id)),
    allWarehouses(ctx),
  ]);
  if (!customer) throw refusal("customer_not_found");
  return { ...customer, origin_warehouses };
}

/** The message files have only the app's own languages. */
function wordsIn(locale: SupplierLanguage): Words {
  if (locale === "zh" || locale === "tr") return SUPPLIER_WORDS[locale];
  return {
    mark: m.mark_label({}, { locale }),
    instruction: m.mark_instruction({}, { locale }),
    address: m.origin_address({}, { locale }),
    contact: m.origin_contact({}, { locale }),
    hours: m.origin_hours({}, { locale }),
  };
}

function chooseWarehouse(all: WarehouseView[], id: string | null | undefined): WarehouseView | undefined {
  if (!id && all.length > 1) throw invalidFields({ warehouse_id: m.invalid_warehouse_required() });
  const chosen = id ? all.find((each) => each.id === id) : all[0];
  if (id && !chosen) throw refusal("warehouse_not_found").on("warehouse_id");
  return chosen;
}

function printed(warehouse: WarehouseView, words: Words): MarkCardProps["warehouse"] {
  const { name, address, contact_name, phone, hours, notes } = warehouse;
  const facts: [string, string][] = [
    [words.address, address],
    [words.contact, [contact_name, phone && leftToRight(phone)].filter(Boolean).join("\n")],
    [words.hours, hours ?? ""],
  ];
  return { name, notes, facts: facts.filter(([, text]) => text) };
}

function placeOf({ port, port_name }: WarehouseView, locale: Locale): MarkCardProps["place"] {
  const country = countryName(locale, port.slice(0, 2));
  return { locale, text: m.mark_card_place({ port: port_name, country }, { locale }) };
}

/** In the warehouse's language. A company with no warehouse gets the mark alone, in the customer's. */
export async function markCard(ctx: TenantContext, input: MarkCardInput): Promise<PreparedDocument> {
  const customer = await getShippingMark(ctx, input.id);
  const warehouse = chooseWarehouse(customer.origin_warehouses, input.warehouse_id);
  const own = input.language ?? customer.language;
  const language = warehouse?.language ?? own;
  const words = wordsIn(language);
  const props: MarkCardProps = {
    locale: LOCALES.find((locale) => locale === language) ?? "en",
    issuerName: ctx.tenant.name,
    shippingMark: customer.shipping_mark,
    caption: words.mark,
    instruction: words.instruction,
    warehouse: warehouse && printed(warehouse, words),
    place: warehouse && placeOf(warehouse, own),
    translation: own === language ? undefined : { locale: own, text: wordsIn(own).instruction },
  };
  const name = ["mark", customer.shipping_mark, warehouse?.port].filter(Boolean).join("-");
  return prepare(ctx, name, { document: "markCard", props }, input.format ?? "pdf");
}
