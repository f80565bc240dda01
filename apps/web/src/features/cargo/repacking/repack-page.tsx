import { kindOf } from "@tallyship/api/areas/cargo/repacking/rules";
import { type Effects, repackInput } from "@tallyship/api/areas/cargo/repacking/schemas";
import { groupBy, unique } from "@tallyship/api/lib/collections";
import { addMeasures, measureItem } from "@tallyship/api/lib/freight/measures";
import { m } from "@tallyship/i18n/messages";
import { Link, useNavigate, useParams } from "@tanstack/react-router";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { TextField } from "@/components/form/field";
import { FieldRow, Form, SubmitButton } from "@/components/form/form";
import { ConfirmDialog } from "@/components/form/form-dialog";
import { NumberField } from "@/components/form/number-field";
import { useSchemaForm } from "@/components/form/use-schema-form";
import { NOT_SAVED } from "@/components/form/use-typing";
import { Loaded } from "@/components/loaded";
import { CurrencyField } from "@/components/money/currency-field";
import { Page } from "@/components/page";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { BLANK_ITEM } from "@/features/cargo/shipments/item-values";
import { type OnFloor, PieceChoice, useFloorPieces } from "@/features/cargo/shipments/piece-choice";
import { totalsText } from "@/features/cargo/warehouse/booking-difference";
import { useUser } from "@/lib/auth";
import { isolate } from "@/lib/locale";
import { type RouterInputs, trpc, trpcClient } from "@/lib/trpc";
import { useUrlState } from "@/lib/url-state";
import { EffectsPanel } from "./effects";
import { NewLineFields } from "./new-line-fields";

type Values = RouterInputs["repackings"]["repack"];

export function RepackPage(): ReactNode {
  const { id } = useParams({ from: "/admin/shipments/$id_/repack" });
  return (
    <Loaded query={useFloorPieces(id)}>
      {({ shipment, pieces }) => (
        <Page
          title={m.repack_action()}
          subtitle={<bdi>{shipment.customer.name}</bdi>}
          back={{ to: "/admin/shipments/$id", params: { id }, label: shipment.tracking_number }}
        >
          <RepackForm shipment={shipment} pieces={pieces} />
        </Page>
      )}
    </Loaded>
  );
}

function RepackForm({ shipment, pieces }: OnFloor): ReactNode {
  const { id, items, tracking_number } = shipment;
  const [{ shelf }] = useUrlState();
  const [waiting, setWaiting] = useState<{ values: Values; effects: Effects }>();
  const form = useSchemaForm(repackInput, {
    id,
    barcodes: pieces.filter((piece) => !shelf || piece.shelf === shelf).map(({ barcode }) => barcode),
    items: [BLANK_ITEM],
    fee_currency: useUser().tenant.currency,
  });

  const ticked = new Set(form.watch("barcodes"));
  const chosen = pieces.filter(({ barcode }) => ticked.has(barcode));
  const chosenOf = groupBy(chosen, (piece) => piece.item_id);
  const old = items.filter((item) => chosenOf.has(item.id));
  const { piece_count, weight_kg, volume_cbm } = addMeasures(
    old.map((item) => measureItem(item, chosenOf.get(item.id)?.length)),
  );
  const isMeasured = old.every((item) => item.volume_cbm > 0);

  // The first line is named after its contents, until the user names it.
  const contents = unique(old.map(({ description }) => description)).join(", ");
  const suggested = useRef("");
  useEffect(() => {
    if (form.getValues("items.0.description") === suggested.current) form.setValue("items.0.description", contents);
    suggested.current = contents;
  }, [contents]);

  async function preview(typed: Values): Promise<typeof NOT_SAVED> {
    const isAsked = unique(old.map(kindOf)).length > 1;
    const lines = typed.items.map((line) => ({
      ...line,
      like_item_id: isAsked && old.some((item) => item.id === line.like_item_id) ? line.like_item_id : undefined,
    }));
    const values = { ...typed, items: lines, shelf: typed.shelf || undefined };
    setWaiting({ values, effects: await trpcClient.repackings.previewRepack.mutate(values) });
    return NOT_SAVED;
  }

  if (shipment.type === "cars") return <Alert tone="warning">{m.error_cars_not_repacked()}</Alert>;
  if (pieces.length === 0 && !waiting)
    return <Alert tone="warning">{m.error_nothing_on_floor({ tracking_number: isolate(tracking_number) })}</Alert>;

  const footer = (
    <div className="flex justify-end gap-2">
      <Button asChild>
        <Link to="..">{m.action_cancel()}</Link>
      </Button>
      <SubmitButton>{m.repack_review()}</SubmitButton>
    </div>
  );
  return (
    <>
      <Form form={form} footer={footer} onSubmit={preview} className="max-w-5xl">
        <Card>
          <PieceChoice label={m.repack_old_pieces()} items={items} pieces={pieces} />
          <output className="block text-end font-medium tabular-nums">
            {totalsText({
              piece_count,
              weight_kg: weight_kg.toNumber(),
              volume_cbm: isMeasured ? volume_cbm.toNumber() : 0,
            })}
          </output>
        </Card>
        <NewLineFields old={old} hasDamage={chosen.some(({ condition }) => condition === "damaged")} />
        <Card>
          <FieldRow>
            <NumberField
              name="fee"
              currency={form.watch("fee_currency") || undefined}
              label={m.repack_fee()}
              hint={m.repack_fee_hint()}
              optional
            />
            <CurrencyField name="fee_currency" label={m.books_currency()} />
            <TextField name="shelf" label={m.receive_shelf()} hint={m.repack_shelf_hint()} optional />
          </FieldRow>
          <TextField name="notes" label={m.label_notes()} hint={m.invoice_team_only_hint()} optional />
        </Card>
      </Form>
      {waiting && <ConfirmRepack {...waiting} onClose={() => setWaiting(undefined)} />}
    </>
  );
}

function ConfirmRepack({ values, effects, onClose }: { values: Values; effects: Effects; onClose(): void }): ReactNode {
  const repack = trpc.repackings.repack.useMutation();
  const navigate = useNavigate();
  const issues = effects.billing_changes.length > 0 || !!effects.fee_change;
  return (
    <ConfirmDialog
      title={m.repack_confirm_title({
        before: m.count_pieces({ count: effects.before.piece_count }),
        after: m.count_pieces({ count: effects.after.piece_count }),
      })}
      description={m.repack_confirm_hint()}
      submitLabel={issues ? m.repack_and_issue() : m.repack_action()}
      dismissLabel={m.difference_keep_editing()}
      onSubmit={() => repack.mutateAsync({ ...values, version: effects.version })}
      success={m.timeline_repacked()}
      onDone={({ id }) =>
        navigate({
          to: "/admin/shipments/$id",
          params: { id: values.id },
          search: { tab: "repackings", dialog: "new-labels", record: id },
          replace: true,
        })
      }
      onClose={onClose}
    >
      <EffectsPanel {...effects} />
    </ConfirmDialog>
  );
}
