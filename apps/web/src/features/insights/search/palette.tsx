import type { SearchResult } from "@tallyship/api/areas/insights/search/schemas";
import { searchTerms, searchText } from "@tallyship/api/lib/search-text";
import { m } from "@tallyship/i18n/messages";
import { type LinkProps, useNavigate } from "@tanstack/react-router";
import { Command } from "cmdk";
import {
  Banknote,
  CircleHelp,
  Container,
  FileText,
  LifeBuoy,
  type LucideIcon,
  Package,
  PackageSearch,
  PenLine,
  ReceiptText,
  Search,
  Ship,
  User,
  X,
} from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useEffect, useState } from "react";
import { Code } from "@/components/code";
import { Button } from "@/components/ui/button";
import { describeFailure } from "@/lib/api-error";
import { parcelPage, RECORD_PAGES, unclaimedPage } from "@/lib/record-pages";
import { ALWAYS_FRESH, trpc } from "@/lib/trpc";
import { useDebounced } from "@/lib/use-debounced";

type FoundRecord = Omit<SearchResult, "exact">;

const KINDS: Record<FoundRecord["kind"], { label(): string; icon: LucideIcon }> = {
  shipment: { label: m.search_kind_shipment, icon: Package },
  container: { label: m.label_container, icon: Container },
  customer: { label: m.label_customer, icon: User },
  invoice: { label: m.pdf_invoice, icon: FileText },
  payment: { label: m.statement_entry_payment, icon: Banknote },
  receipt: { label: m.search_kind_receipt, icon: PenLine },
  quote: { label: m.quote_result, icon: ReceiptText },
  ticket: { label: m.search_kind_ticket, icon: LifeBuoy },
  vessel: { label: m.label_vessel, icon: Ship },
  parcel: { label: m.parcel_one, icon: PackageSearch },
  unclaimed: { label: m.receive_unclaimed, icon: CircleHelp },
};

const ITEM =
  "flex min-h-11 cursor-pointer items-center gap-3 rounded-md px-2.5 data-[selected=true]:bg-subtle md:min-h-9";
const GROUP =
  "*:[[cmdk-group-heading]]:px-2.5 *:[[cmdk-group-heading]]:py-1.5 *:[[cmdk-group-heading]]:text-muted *:[[cmdk-group-heading]]:text-xs";

export interface PaletteProps {
  pages: { to: LinkProps["to"]; label(): string; icon: LucideIcon }[];
  onClose(): void;
}

export function Palette({ pages, onClose }: PaletteProps): ReactNode {
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-50 bg-navy/55" />
        <Dialog.Content
          aria-describedby={undefined}
          onCloseAutoFocus={() => opener?.focus()}
          className="fixed inset-x-2 top-2 z-50 mx-auto max-w-2xl rounded-xl border bg-surface shadow-xl outline-none motion-safe:animate-appear sm:top-[12vh]"
        >
          <Dialog.Title className="sr-only">{m.search_open()}</Dialog.Title>
          <Finder pages={pages} onClose={onClose} />
          <Dialog.Close asChild>
            <Button
              variant="ghost"
              size="icon"
              aria-label={m.action_close()}
              className="absolute end-1.5 top-1 md:top-1.5"
            >
              <X />
            </Button>
          </Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** Undefined until the results match the current text, or a quick Enter would open a result of the previous search. */
function useRecords(typed: string): { records: FoundRecord[] | undefined; error: unknown } {
  const search = useDebounced(typed);
  const recent = trpc.search.recent.useQuery(undefined, ALWAYS_FRESH);
  const found = trpc.search.find.useQuery({ search }, { ...ALWAYS_FRESH, enabled: search !== "" });
  if (!typed) return { records: recent.data?.items, error: recent.error };
  return search === typed ? { records: found.data?.results, error: found.error } : { records: undefined, error: null };
}

function Finder({ pages, onClose }: PaletteProps): ReactNode {
  const navigate = useNavigate();
  const [text, setText] = useState("");
  const typed = text.trim();
  const { records, error } = useRecords(typed);
  const terms = searchTerms(typed);
  const places = pages.filter(({ label }) => terms.every((term) => searchText(label()).includes(term)));

  // What the arrow keys or the pointer chose, or else the first of what is shown now.
  const [chosen, setChosen] = useState<string>();
  const values = typed
    ? [...places.map(({ to }) => String(to)), ...(records ?? []).map(({ id }) => id)]
    : [...(records ?? []).map(({ id }) => id), ...places.map(({ to }) => String(to))];
  const [first] = values;
  useEffect(() => setChosen(first), [first]);

  function open({ kind, id, title }: FoundRecord): void {
    onClose();
    if (kind === "parcel") void navigate(parcelPage(title ?? ""));
    else if (kind === "unclaimed") void navigate(unclaimedPage(id));
    else void navigate({ to: RECORD_PAGES[kind], params: { id } });
  }

  // A barcode scanner presses Enter long before the answer comes.
  const [enteredEarly, setEnteredEarly] = useState(false);
  const awaited = enteredEarly ? records?.[0] : undefined;
  useEffect(() => awaited && open(awaited));

  const recordGroup = !!records?.length && (
    <Command.Group heading={typed ? m.search_records() : m.search_recent()} className={GROUP}>
      {records.map((record) => (
        <RecordItem key={record.id} {...record} onSelect={() => open(record)} />
      ))}
    </Command.Group>
  );
  const notice = error
    ? describeFailure(error).error
    : typed && (records ? values.length === 0 && m.state_no_matches() : m.state_loading());

  return (
    <Command
      shouldFilter={false}
      vimBindings={false}
      loop
      label={m.search_open()}
      value={chosen ?? ""}
      onValueChange={setChosen}
    >
      <div className="flex items-center gap-3 border-b ps-4 pe-12">
        <Search className="size-4 shrink-0 text-muted" />
        <Command.Input
          value={text}
          onValueChange={(value) => {
            setText(value);
            setEnteredEarly(false);
          }}
          onKeyDown={({ key }) => key === "Enter" && setEnteredEarly(values.length === 0)}
          maxLength={200}
          placeholder={m.search_hint()}
          className="h-12 w-full bg-transparent text-base outline-none"
        />
      </div>
      <Command.List label={m.search_open()} className="max-h-[min(28rem,60dvh)] overflow-y-auto p-1.5">
        {!typed && recordGroup}
        {places.length > 0 && (
          <Command.Group heading={m.search_pages()} className={GROUP}>
            {places.map(({ to, label, icon: Icon }) => (
              <Command.Item
                key={to}
                value={to}
                className={ITEM}
                onSelect={() => {
                  onClose();
                  void navigate({ to });
                }}
              >
                <Icon className="size-4 shrink-0 text-muted" />
                {label()}
              </Command.Item>
            ))}
          </Command.Group>
        )}
        {typed && recordGroup}
      </Command.List>
      <p role="status" className={notice ? "px-4 pb-3 text-muted" : "sr-only"}>
        {notice}
      </p>
    </Command>
  );
}

function RecordItem({ kind, id, title, detail, onSelect }: FoundRecord & { onSelect(): void }): ReactNode {
  const { label, icon: Icon } = KINDS[kind];
  return (
    <Command.Item value={id} onSelect={onSelect} className={ITEM}>
      <Icon className="size-4 shrink-0 text-muted" />
      <span className="flex min-w-0 flex-1 gap-x-3 max-sm:flex-col sm:items-baseline">
        <span className="max-w-full shrink-0 truncate font-medium">
          {title && kind !== "customer" ? <Code>{title}</Code> : <bdi>{title ?? m.invoice_status_draft()}</bdi>}
        </span>
        <span className="truncate text-[13px] text-muted">
          <bdi>{detail}</bdi>
        </span>
      </span>
      <span className="shrink-0 text-muted text-xs">{label()}</span>
    </Command.Item>
  );
}
