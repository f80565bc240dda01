import { couldBeCourierNumber } from "@tallyship/api/areas/cargo/parcels/rules";
import { STATUS_LABELS } from "@tallyship/api/areas/cargo/shipments/status.rules";
import { trackingKey } from "@tallyship/api/areas/cargo/shipments/tracking-number.rules";
import type { LookUp, Snapshot, WarehouseShipment } from "@tallyship/api/areas/cargo/warehouse/output.schemas";
import { parseScannedCode } from "@tallyship/api/areas/cargo/warehouse/scanned-code.rules";
import { searchTerms, searchText } from "@tallyship/api/lib/search-text";
import { m } from "@tallyship/i18n/messages";
import { CircleHelp, UserPlus } from "lucide-react";
import { type ReactNode, useId, useMemo, useState } from "react";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/input";
import { CustomerDialog } from "@/features/customers/records/customer-dialog";
import { describeFailure } from "@/lib/api-error";
import { isolate } from "@/lib/locale";
import { trpc } from "@/lib/trpc";
import { useDebounced } from "@/lib/use-debounced";
import { ScanInput, signal } from "../input";
import { lookUpFinding } from "../look-up";
import { useQueue } from "../offline";
import { syncAfresh } from "../offline/sync";
import { type Candidate, type Found, findInCopy, isOwnLabel, matchOf, repackedShipment } from "./match-code";
import { isOpen } from "./open-shipments";
import type { Owner } from "./values";
import { alreadyHere, WhoseCard } from "./whose-card";

const MOST_SHOWN = 8;

export interface Arrival {
  owner: Owner | null;
  /** The shipments that the cargo may join. By default, the owner's open ones in the snapshot. */
  shipments?: WarehouseShipment[];
  courier_number?: string;
}

interface OwnerStepProps {
  warehouse: Snapshot;
  onChoose(arrival: Arrival): void;
}

/** A scanned code that left the owner open. It stays with the cargo, whoever is chosen. */
interface Unsettled {
  code: string;
  courier_number?: string;
  candidates: Candidate[];
  open_shipments?: WarehouseShipment[];
}

export function OwnerStep({ warehouse, onChoose }: OwnerStepProps): ReactNode {
  const { online } = useQueue();
  const [unsettled, setUnsettled] = useState<Unsettled>();

  function choose({ owner, by }: Candidate): void {
    const shipments = unsettled?.open_shipments?.filter(({ customer_id }) => customer_id === owner.id);
    onChoose({ owner, shipments, courier_number: by?.number });
  }

  function take(shipment: WarehouseShipment): void {
    const tracking_number = isolate(shipment.tracking_number);
    if (isOpen(shipment, warehouse)) {
      signal("good", tracking_number);
      const known = warehouse.customers.find(({ id }) => id === shipment.customer_id);
      const owner = known ?? { id: shipment.customer_id, name: shipment.customer_name };
      onChoose({ owner, shipments: [shipment], courier_number: unsettled?.courier_number });
    } else signal("wrong", m.receive_closed({ tracking_number, status: STATUS_LABELS[shipment.status]() }));
  }

  /** Returns false if the code is no mark and no courier number. */
  function follow(code: string, found: Found, open_shipments?: WarehouseShipment[]): boolean {
    const { candidates, earlier, isCertain } = matchOf(found);
    const [first] = candidates;
    if (first && isCertain) {
      signal("good", first.owner.name);
      // A mark that is scanned after a courier number says whose that number is.
      const courier_number = first.by?.number ?? unsettled?.courier_number;
      onChoose({ owner: first.owner, shipments: open_shipments, courier_number });
    } else if (first || earlier[0]) {
      if (earlier[0]) signal("repeated", alreadyHere(earlier[0]));
      else signal("unsure", m.parcel_contested());
      setUnsettled({ code, courier_number: code, candidates, open_shipments });
    } else return false;
    return true;
  }

  function giveUp(code: string, reason: string, isOurs: boolean): void {
    signal("wrong", reason);
    if (!isOurs && couldBeCourierNumber(code) && !code.includes("/"))
      setUnsettled({ code, courier_number: code, candidates: [] });
  }

  function answer(seen: LookUp & { wasMissing: boolean }, isOurs: boolean): void {
    const { shipment, unclaimed, code, piece, wasMissing } = seen;
    if (wasMissing) signal("good", `${m.scanner_found()} ${isolate(code)}`);
    else if (piece?.status === "missing") signal("wrong", m.scanner_missing_elsewhere({ barcode: isolate(code) }));
    else if (shipment) take(shipment);
    else if (unclaimed) signal("repeated", m.receive_is_unclaimed({ reference: isolate(unclaimed.reference) }));
    else if (follow(code, seen, seen.open_shipments)) syncAfresh();
    else giveUp(code, m.receive_unknown_code({ code: isolate(code) }), isOurs);
  }

  function scan(text: string): void {
    const { code, tracking_number = code } = parseScannedCode(text);
    const piece = warehouse.pieces.find(({ barcode }) => barcode === code);
    const shipment = warehouse.shipments.find((each) =>
      piece ? each.id === piece.shipment_id : trackingKey(each.tracking_number) === tracking_number,
    );
    const repacked = repackedShipment(code, warehouse);
    const isOurs = isOwnLabel(text, warehouse);
    if (shipment && !(online && piece?.status === "missing")) take(shipment);
    else if (!isOurs && follow(code, findInCopy(code, warehouse))) return;
    else if (online)
      lookUpFinding(text, "origin").then(
        (seen) => answer(seen, isOurs),
        (error) => {
          const failure = describeFailure(error);
          giveUp(code, failure.error, isOurs || failure.code === "piece_repacked");
        },
      );
    else if (repacked)
      signal(
        "wrong",
        m.scanner_repacked({ barcode: isolate(code), tracking_number: isolate(repacked.tracking_number) }),
      );
    else giveUp(code, m.receive_unknown_offline({ code: isolate(code) }), isOurs);
  }

  const courier_number = unsettled?.courier_number;
  return (
    <>
      <ScanInput label={m.receive_scan()} onScan={scan} />
      {!!unsettled?.candidates.length && <WhoseCard {...unsettled} onChoose={choose} />}
      {courier_number && <Alert tone="accent">{m.receive_number_kept({ number: isolate(courier_number) })}</Alert>}
      <CustomerSearch
        customers={warehouse.customers}
        online={online}
        onChoose={(owner) => onChoose({ owner, courier_number })}
      />
      <Button className="min-h-12 w-full md:min-h-12" onClick={() => onChoose({ owner: null, courier_number })}>
        <CircleHelp />
        {m.receive_owner_unknown()}
      </Button>
    </>
  );
}

interface CustomerSearchProps {
  customers: Snapshot["customers"];
  online: boolean;
  onChoose(customer: Owner): void;
}

function CustomerSearch({ customers, online, onChoose }: CustomerSearchProps): ReactNode {
  const fieldId = useId();
  const [typed, setTyped] = useState("");
  const [isCreating, setIsCreating] = useState(false);
  const texts = useMemo(
    () =>
      customers.map((each) =>
        searchText(each.name, each.code, each.phone, each.other_phones, each.shipping_mark, ...each.former_marks),
      ),
    [customers],
  );
  const terms = searchTerms(typed);
  const search = useDebounced(typed);
  const server = trpc.customers.list.useQuery(
    { search, limit: MOST_SHOWN, total: false },
    { enabled: online && !!search.trim() },
  );

  // The server's results come last, so that no row moves under the user's finger when they arrive.
  const kept = customers.filter((_, index) => terms.every((term) => texts[index]?.includes(term))).slice(0, MOST_SHOWN);
  const further = search === typed ? server.data?.customers.filter(({ id }) => !kept.some((c) => c.id === id)) : [];
  const found = terms.length > 0 ? [...kept, ...(further ?? [])].slice(0, MOST_SHOWN) : [];
  const isSearching = online && (search !== typed || server.isFetching);

  return (
    <Card flush>
      <div className="space-y-1.5 p-4">
        <label htmlFor={fieldId} className="block font-medium">
          {m.receive_find_customer()}
        </label>
        <Input
          id={fieldId}
          enterKeyHint="search"
          dir={typed ? "auto" : undefined}
          autoComplete="off"
          maxLength={200}
          placeholder={m.receive_find_hint()}
          className="min-h-12 scroll-mt-24 md:min-h-12"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={(event) => event.key === "Enter" && found.length === 1 && found[0] && onChoose(found[0])}
        />
      </div>
      {terms.length > 0 && (
        <ul className="divide-y border-t">
          {found.map((customer) => (
            <li key={customer.id}>
              <button
                type="button"
                className="flex min-h-14 w-full items-center justify-between gap-3 px-4 text-start hover:bg-subtle"
                onClick={() => onChoose(customer)}
              >
                <bdi className="min-w-0 font-medium text-base">{customer.name}</bdi>
                <bdi dir="ltr" className="shrink-0 text-muted tabular-nums">
                  {customer.phone ?? customer.shipping_mark}
                </bdi>
              </button>
            </li>
          ))}
          {found.length === 0 && (
            <li className="px-4 py-3 text-muted">
              {isSearching ? m.state_loading() : online ? m.state_no_matches() : m.receive_no_customer_offline()}
            </li>
          )}
          {online && (
            <li className="p-2">
              <Button variant="ghost" className="text-accent" onClick={() => setIsCreating(true)}>
                <UserPlus />
                {m.customer_new()}
              </Button>
            </li>
          )}
        </ul>
      )}
      {isCreating && <CustomerDialog name={typed} onDone={onChoose} onClose={() => setIsCreating(false)} />}
    </Card>
  );
}
