import { View } from "@react-pdf/renderer";
import { m } from "@tallyship/i18n/messages";
import type { ReactNode } from "react";
import { QrCode } from "../../parts/barcode";
import { Note } from "../../parts/note";
import { type Column, Table } from "../../parts/table";
import type { WarehouseReceiptProps } from "../../props/cargo";
import { isolate } from "../../text/bidi";
import { Attestation, Boxes, type Field, Form, GAP, ROOM_TO_SIGN } from "./form";
import { goodsColumns, measureColumns } from "./goods-columns";

export function WarehouseReceipt(receipt: WarehouseReceiptProps): ReactNode {
  const { locale, issuer, received, total } = receipt;
  const columns: Column<WarehouseReceiptProps["lines"][number]>[] = [
    ...goodsColumns(locale),
    { heading: m.item_dimensions({}, { locale }), text: (line) => line.dimensions, figures: true },
    ...measureColumns(locale, total),
  ];
  const when: Field = received
    ? [m.cargo_received_on({}, { locale }), received.on]
    : [m.pdf_issue_date({}, { locale }), receipt.issueDate];
  const code = receipt.trackingUrl && (
    <View style={{ alignItems: "center" }}>
      <QrCode value={receipt.trackingUrl} size={72} />
    </View>
  );
  const tracking: Field[] = code ? [[m.tracking_title({}, { locale }), undefined, code]] : [];
  return (
    <Form document={receipt} title={m.cargo_warehouse_receipt({}, { locale })}>
      {GAP}
      <Boxes
        locale={locale}
        across={2}
        fields={[
          [m.label_customer({}, { locale }), receipt.customer],
          [m.shipment_shipper({}, { locale }), receipt.shipper],
          [m.shipment_consignee({}, { locale }), receipt.consignee],
          [m.shipment_marks({}, { locale }), receipt.marks],
        ]}
      />
      <Boxes
        locale={locale}
        across={4}
        fields={[
          when,
          [m.cargo_received_at({}, { locale }), received?.at],
          [m.cargo_port_of_loading({}, { locale }), receipt.origin],
          [m.cargo_port_of_discharge({}, { locale }), receipt.destination],
        ]}
      />
      {GAP}
      <Table locale={locale} columns={columns} items={receipt.lines} />
      <Note locale={locale} heading={m.repack_since_receipt({}, { locale })}>
        {receipt.repacked}
      </Note>
      <Note locale={locale} heading={m.shipment_instructions({}, { locale })}>
        {receipt.instructions}
      </Note>
      <Attestation
        locale={locale}
        clause={(received ? m.cargo_warehouse_clause : m.cargo_booked_clause)({}, { locale })}
        fields={[
          ...tracking,
          [m.cargo_signed_for({ name: isolate(issuer.name) }, { locale }), undefined, ROOM_TO_SIGN],
        ]}
      />
      <Note locale={locale} heading={m.cargo_terms({}, { locale })}>
        {receipt.terms}
      </Note>
    </Form>
  );
}
