import { type FloorLot, setShelfInput } from "@tallyship/api/areas/cargo/floor/schemas";
import { m } from "@tallyship/i18n/messages";
import { type ReactNode, useEffect } from "react";
import { TextField } from "@/components/form/field";
import { FormDialog } from "@/components/form/form-dialog";
import { useSchemaForm } from "@/components/form/use-schema-form";
import { Loaded } from "@/components/loaded";
import { PieceChoice, useFloorPieces } from "@/features/cargo/shipments/piece-choice";
import { isolate } from "@/lib/locale";
import { trpc } from "@/lib/trpc";

export function ShelfDialog({ lot, onClose }: { lot: FloorLot; onClose(): void }): ReactNode {
  const { shipment_id: id, shelf, tracking_number } = lot;
  const save = trpc.floor.setShelf.useMutation();
  const query = useFloorPieces(id);
  const form = useSchemaForm(setShelfInput, { id, shelf: shelf ?? "", barcodes: [] });
  const here = query.data?.pieces.filter((piece) => piece.shelf === shelf) ?? [];
  useEffect(() => {
    form.setValue(
      "barcodes",
      here.map(({ barcode }) => barcode),
    );
  }, [!query.data]);

  return (
    <FormDialog
      form={form}
      title={`${m.floor_change_shelf()} · ${isolate(tracking_number)}`}
      submitLabel={m.action_save()}
      onSubmit={(values) => save.mutateAsync(values)}
      success={m.state_saved()}
      onClose={onClose}
    >
      <TextField name="shelf" label={m.receive_shelf()} hint={m.floor_shelf_hint()} />
      <Loaded query={query} lines={2}>
        {({ shipment }) => <PieceChoice label={m.label_pieces()} items={shipment.items} pieces={here} />}
      </Loaded>
    </FormDialog>
  );
}
