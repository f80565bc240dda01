import type { Item, Shipment, ShipmentPiece } from "@tallyship/api/areas/cargo/shipments/output.schemas";
import { isLoadable } from "@tallyship/api/areas/cargo/shipments/status.rules";
import { groupBy } from "@tallyship/api/lib/collections";
import { m } from "@tallyship/i18n/messages";
import { type ReactNode, useId, useState } from "react";
import { useFormContext, useWatch } from "react-hook-form";
import { Field } from "@/components/form/field";
import { PieceTicks } from "@/components/form/piece-ticks";
import type { Query } from "@/components/loaded";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/input";
import { format } from "@/lib/format";
import { isolate } from "@/lib/locale";
import { ALWAYS_FRESH, trpc } from "@/lib/trpc";
import { ItemDetails } from "./item-details";

export interface OnFloor {
  shipment: Shipment;
  pieces: ShipmentPiece[];
}

/** A shipment and its pieces that wait to be loaded, never from the cache. */
export function useFloorPieces(id: string): Query<OnFloor> {
  const shipment = trpc.shipments.get.useQuery({ id }, ALWAYS_FRESH);
  const pieces = trpc.shipments.pieces.useQuery({ id }, ALWAYS_FRESH);
  const isFresh = shipment.isFetchedAfterMount && pieces.isFetchedAfterMount;
  return {
    data:
      isFresh && shipment.data && pieces.data
        ? { shipment: shipment.data, pieces: pieces.data.pieces.filter(isLoadable) }
        : undefined,
    error: shipment.error ?? pieces.error,
    isFetching: shipment.isFetching || pieces.isFetching,
    refetch: () => Promise.all([shipment.refetch(), pieces.refetch()]),
  };
}

interface PieceChoiceProps {
  label: string;
  items: Item[];
  pieces: ShipmentPiece[];
}

/** A form's `barcodes`, chosen by whole lines or one by one. */
export function PieceChoice({ label, items, pieces }: PieceChoiceProps): ReactNode {
  const { setValue, formState } = useFormContext();
  const ticked: string[] = useWatch({ name: "barcodes" }) ?? [];
  const piecesOf = groupBy(pieces, (piece) => piece.item_id);
  const offered = new Set(pieces.map(({ barcode }) => barcode));
  // A ticked piece may have been loaded since, and could then never be unticked.
  const tick = (next: string[]): void =>
    setValue(
      "barcodes",
      next.filter((barcode) => offered.has(barcode)),
      { shouldValidate: formState.isSubmitted },
    );
  return (
    <Field name="barcodes" label={label}>
      {({ id }) => (
        <ul id={id} className="divide-y rounded-lg border">
          {items.map((item) => {
            const own = piecesOf.get(item.id);
            return own && <LineChoice key={item.id} item={item} pieces={own} ticked={ticked} onChange={tick} />;
          })}
        </ul>
      )}
    </Field>
  );
}

interface LineChoiceProps {
  item: Item;
  pieces: ShipmentPiece[];
  ticked: string[];
  onChange(ticked: string[]): void;
}

function LineChoice({ item, pieces, ticked, onChange }: LineChoiceProps): ReactNode {
  const id = useId();
  const [isOpen, setIsOpen] = useState(false);
  const own = new Set(pieces.map(({ barcode }) => barcode));
  const others = ticked.filter((barcode) => !own.has(barcode));
  const count = ticked.length - others.length;
  const noteOf = ({ shelf, condition }: ShipmentPiece): string =>
    [shelf && m.floor_on_shelf({ shelf: isolate(shelf) }), condition === "damaged" && m.item_condition_damaged()]
      .filter(Boolean)
      .join(" · ");
  return (
    <li className="space-y-2 px-3 py-2">
      <div className="flex items-center gap-3">
        <label htmlFor={id} className="flex min-h-10 min-w-0 flex-1 cursor-pointer items-center gap-3">
          <Checkbox
            id={id}
            checked={count === own.size}
            ref={(box) => {
              if (box) box.indeterminate = count > 0 && count < own.size;
            }}
            onChange={() => onChange(count === own.size ? others : [...others, ...own])}
          />
          <span className="min-w-0">
            <bdi className="font-medium">{item.description}</bdi>
            <span className="flex flex-wrap gap-x-3 text-muted text-xs">
              <span>{m.floor_chosen({ chosen: format.number(count), total: format.number(own.size) })}</span>
              <ItemDetails item={item} />
            </span>
          </span>
        </label>
        {own.size > 1 && (
          <Button size="small" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
            {m.floor_choose_pieces()}
          </Button>
        )}
      </div>
      {isOpen && (
        <PieceTicks
          id={`${id}-pieces`}
          pieces={pieces.map((piece) => ({ barcode: piece.barcode, note: noteOf(piece) }))}
          ticked={ticked}
          onChange={onChange}
        />
      )}
    </li>
  );
}
