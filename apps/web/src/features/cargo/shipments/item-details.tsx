import type { Item } from "@tallyship/api/areas/cargo/shipments/output.schemas";
import type { ComponentType, ReactNode } from "react";
import { Code } from "@/components/code";
import { CodeField, type FieldProps } from "@/components/form/field";
import { CategoryField } from "@/features/billing/tariffs/category-field";
import { ITEM_FIELD_LABELS, type ItemField } from "./item-values";

interface Detail {
  field: ItemField;
  Input: ComponentType<FieldProps>;
  /** An item for which this is empty shows no label either. */
  show(item: Item): ReactNode;
}

/** An item's optional details. Each gets an input in the shipment and booking forms, and shows on a shipment's page. */
const DETAILS: Detail[] = [
  {
    field: "category_id",
    Input: CategoryField,
    show: ({ category_name }) => category_name && <bdi>{category_name}</bdi>,
  },
  { field: "hs_code", Input: CodeField, show: ({ hs_code }) => hs_code && <Code>{hs_code}</Code> },
];

export function DetailFields({ index }: { index: number }): ReactNode {
  return DETAILS.map(({ field, Input }) => (
    <Input key={field} name={`items.${index}.${field}`} label={ITEM_FIELD_LABELS[field]()} className="col-span-3" />
  ));
}

export function ItemDetails({ item }: { item: Item }): ReactNode {
  return DETAILS.map(({ field, show }) => {
    const value = show(item);
    return (
      value && (
        <span key={field}>
          {ITEM_FIELD_LABELS[field]()} {value}
        </span>
      )
    );
  });
}
