import { type CategoryChoice, servesType } from "@tallyship/api/areas/billing/categories/schemas";
import { generalCategory } from "@tallyship/api/areas/billing/tariffs/wording.rules";
import type { ShipmentType } from "@tallyship/api/lib/freight/shipment-types";
import { m } from "@tallyship/i18n/messages";
import { type ReactNode, useEffect } from "react";
import { useFormContext, useWatch } from "react-hook-form";
import { SelectField } from "@/components/form/field";
import { trpc } from "@/lib/trpc";

/** The company's categories, archived ones too, once they have loaded. Visitors may read them. */
export function useCategories(): CategoryChoice[] | undefined {
  return trpc.cargoCategories.choices.useQuery({ with_archived: true }).data?.cargo_categories;
}

interface CategoryFieldProps {
  /** Such as `items.0.category_id`. */
  name: string;
  /** By default, the form's `type`. */
  type?: ShipmentType;
  label?: string;
  /** What choosing none is called. */
  noneLabel?: string;
  className?: string;
}

/** Renders nothing where the company has no category for the type. */
export function CategoryField(props: CategoryFieldProps): ReactNode {
  const categories = useCategories();
  return categories && <CategorySelect {...props} categories={categories} />;
}

/** The same field for a given list, which needs no connection. */
export function CategorySelect({
  categories,
  name,
  type: givenType,
  label = m.item_category(),
  noneLabel,
  className,
}: CategoryFieldProps & { categories: (Omit<CategoryChoice, "archived"> & { archived?: boolean })[] }): ReactNode {
  const { setValue } = useFormContext();
  const [value, formType]: (string | null | undefined)[] = useWatch({ name: [name, "type"] });
  const type = givenType ?? (formType === "cars" ? "cars" : "goods");

  // A line never keeps a category that its field does not show.
  const isOfOtherType = categories.some((category) => category.id === value && !servesType(category, type));
  useEffect(() => {
    if (isOfOtherType) setValue(name, null);
  }, [isOfOtherType, name, setValue]);

  const offered = categories.filter((each) => servesType(each, type) && (!each.archived || each.id === value));
  if (offered.length === 0) return null;
  const options = [
    { value: "", label: noneLabel ?? generalCategory(type) },
    ...offered.map(({ id, name }) => ({ value: id, label: name })),
  ];
  return <SelectField {...{ name, label, className, options }} />;
}
