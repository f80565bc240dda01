import { announceParcel } from "@tallyship/api/areas/cargo/parcels/write-parcel";
import { createWarehouse } from "@tallyship/api/areas/company/origin-warehouses/write-warehouse";
import { updateCustomer } from "@tallyship/api/areas/customers/records/write-customer";
import type { UserContext } from "@tallyship/api/platform/context";
import { nth } from "./people";
import { daysAgo } from "./timeline";

/** Two origin warehouses, a chosen mark, and parcels: expected, arrived, lying unclaimed and announced twice. */
export async function createParcels(ctx: UserContext, customerIds: string[]): Promise<void> {
  await createWarehouse(daysAgo(ctx, 90), {
    name: "广州示例仓库",
    port: "CNCAN",
    language: "zh",
    address: "广东省广州市白云区示例路88号 3号仓",
    contact_name: "收货部",
    phone: "020 0000 0000",
    hours: "周一至周六 9:00–18:00",
  });
  await createWarehouse(daysAgo(ctx, 89), {
    name: "مستودع دبي التجريبي",
    port: "AEJEA",
    language: "ar",
    address: "مستودع 12، شارع المثال، رأس الخور الصناعية، دبي",
    contact_name: "قسم الاستلام",
    phone: "04 000 0000",
    hours: "من السبت إلى الخميس، من 8 صباحًا إلى 6 مساءً",
  });
  await updateCustomer(ctx, { id: nth(customerIds, 0), shipping_mark: "SF-DLA-001" });

  for (const [customer, courier_number, description, ago] of [
    [57, "SAMPLE-DN-310", "Kitchenware", 6],
    [0, "SAMPLE 7730 1001", "Phone cases", 3],
    [0, "SAMPLE 7730 1002", "Handbags", 1],
    [12, "SAMPLE 7730 2001", "Spare parts", 2],
    [20, "SAMPLE 7730 3001", "Fabric", 2],
    [21, "SAMPLE 7730 3001", null, 1],
  ] as const)
    await announceParcel(daysAgo(ctx, ago), { customer_id: nth(customerIds, customer), courier_number, description });
}
