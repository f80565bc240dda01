import type { SavedQuote } from "@tallyship/api/areas/cargo/quotes/output.schemas";
import { DEFAULT_VALID_DAYS } from "@tallyship/api/areas/cargo/quotes/rules";
import { addDays } from "@tallyship/api/lib/calendar";
import { MAX_PAGE_SIZE } from "@tallyship/api/platform/schemas/lists";
import { m } from "@tallyship/i18n/messages";
import { Link, useNavigate, useParams } from "@tanstack/react-router";
import { Share2, Tags } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { EmptyState } from "@/components/empty-state";
import { Loaded } from "@/components/loaded";
import { Page } from "@/components/page";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { useUser } from "@/lib/auth";
import { companyToday } from "@/lib/format";
import { isolate } from "@/lib/locale";
import { ALWAYS_FRESH, trpc } from "@/lib/trpc";
import { useUrlState } from "@/lib/url-state";
import { QuoteForm } from "./quote-form";
import { backToQuotes } from "./quotes-table";
import { useShare } from "./share-card";
import { BLANK_LINE, journeyOf, type Lane, type QuoteValues, requestOf, valuesOf } from "./values";

/** The tariffs in force at the user's ports. A quote that is being corrected may keep its lane, though that has none now. */
function WithLanes({ kept, children }: { kept?: SavedQuote; children(lanes: Lane[]): ReactNode }): ReactNode {
  const query = trpc.tariffs.list.useQuery({ valid: true, limit: MAX_PAGE_SIZE, total: false }, ALWAYS_FRESH);
  const ports = useUser().branch?.ports;
  const isServed = (lane: Lane): boolean =>
    !ports || ports.includes(lane.origin_port) || ports.includes(lane.destination_port);
  return (
    <Loaded query={query}>
      {({ tariffs }) => {
        const lanes: Lane[] = tariffs.filter((tariff) => tariff.in_force && isServed(tariff));
        lanes.sort(
          (a, b) => a.origin.name.localeCompare(b.origin.name) || a.destination.name.localeCompare(b.destination.name),
        );
        if (kept) return children([{ ...kept, shipment_type: kept.type }, ...lanes]);
        if (lanes.length > 0) return children(lanes);
        const action = (
          <Button asChild>
            <Link to="/admin/tariffs">{m.tariff_title()}</Link>
          </Button>
        );
        return <EmptyState icon={Tags} title={m.quote_no_tariff()} text={m.quotes_needs_tariff()} action={action} />;
      }}
    </Loaded>
  );
}

/** `?from=` starts from an earlier quote, at today's prices, and `?customer_id=` from a customer. */
export function NewQuotePage(): ReactNode {
  const [{ from, customer_id }] = useUrlState();
  const earlier = trpc.savedQuotes.get.useQuery({ id: from ?? "" }, { enabled: !!from });
  return (
    <Page title={m.quotes_new()} back={backToQuotes()}>
      {from ? (
        <Loaded query={earlier}>
          {(quote) => (
            <NewQuote start={{ ...valuesOf(quote), customer_id: quote.customer_id ?? quote.booking?.customer.id }} />
          )}
        </Loaded>
      ) : (
        <NewQuote start={customer_id ? { customer_id } : undefined} />
      )}
    </Page>
  );
}

function NewQuote({ start }: { start?: Partial<QuoteValues> }): ReactNode {
  const navigate = useNavigate();
  const create = trpc.savedQuotes.create.useMutation();
  const share = useShare();

  async function saveAndShare(values: QuoteValues): Promise<void> {
    const quote = await create.mutateAsync(requestOf(values));
    // Straight away, since a browser opens its share sheet only shortly after a press.
    void share(quote);
    await navigate({ to: "/admin/bookings/quotes/$id", params: { id: quote.id }, replace: true });
  }
  function initial(lanes: Lane[]): QuoteValues {
    const journeys = [...new Set(lanes.map(journeyOf))];
    const journey =
      journeys.find((each) => each === start?.journey || (!start?.journey && journeys.length === 1)) ?? "";
    const valid_until = addDays(companyToday(), DEFAULT_VALID_DAYS);
    return { type: "goods", insured: false, items: [BLANK_LINE], contact: {}, ...start, journey, valid_until };
  }
  const submitLabel = (
    <>
      <Share2 />
      {m.quotes_save_and_share()}
    </>
  );
  return (
    <WithLanes>
      {(lanes) => (
        <QuoteForm
          lanes={lanes}
          initial={initial(lanes)}
          detailed={!!start}
          submitLabel={submitLabel}
          onSubmit={saveAndShare}
        />
      )}
    </WithLanes>
  );
}

export function EditQuotePage(): ReactNode {
  const { id } = useParams({ from: "/admin/bookings/quotes/$id_/edit" });
  const query = trpc.savedQuotes.get.useQuery({ id }, ALWAYS_FRESH);
  return <Loaded query={query}>{(quote) => <EditQuote latest={quote} />}</Loaded>;
}

function EditQuote({ latest }: { latest: SavedQuote }): ReactNode {
  // As it was when the form opened, so that someone else's change is not overwritten.
  const [quote] = useState(latest);
  const { id, version, quote_number } = quote;
  const navigate = useNavigate();
  const update = trpc.savedQuotes.update.useMutation();
  const page = { to: "/admin/bookings/quotes/$id", params: { id } } as const;

  async function save(values: QuoteValues): Promise<void> {
    await update.mutateAsync({ ...requestOf(values), id, version });
    toast.success(m.state_saved());
    await navigate({ ...page, replace: true });
  }
  return (
    <Page
      title={m.quotes_correct_title({ number: isolate(quote_number) })}
      subtitle={m.quotes_correct_hint()}
      back={{ ...page, label: quote_number }}
    >
      {quote.status === "open" ? (
        <WithLanes kept={quote}>
          {(lanes) => (
            <QuoteForm
              detailed
              lanes={lanes}
              initial={valuesOf(quote)}
              quote_id={id}
              submitLabel={m.action_save()}
              onSubmit={save}
            />
          )}
        </WithLanes>
      ) : (
        <Alert tone="warning">{m.quotes_only_open()}</Alert>
      )}
    </Page>
  );
}
