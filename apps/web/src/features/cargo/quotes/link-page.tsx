import { acceptByLinkInput } from "@tallyship/api/areas/cargo/quotes/input.schemas";
import type { LinkedQuote } from "@tallyship/api/areas/cargo/quotes/output.schemas";
import { CLOSED_NOTICES } from "@tallyship/api/areas/cargo/quotes/rules";
import { m } from "@tallyship/i18n/messages";
import { Link, useParams } from "@tanstack/react-router";
import { CircleCheck, Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Code, CopyableCode } from "@/components/code";
import { Form, SubmitButton } from "@/components/form/form";
import { useSchemaForm } from "@/components/form/use-schema-form";
import { PublicFrame } from "@/components/layout/public-frame";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { AnswerBadge, AnswerNote, CompanyPhone } from "@/features/cargo/tracking/booking-answer";
import { LoadedLink, useCompanyOfLink } from "@/features/identity/sign-in/visitor";
import { describeFailure } from "@/lib/api-error";
import { format } from "@/lib/format";
import { currentLocale } from "@/lib/locale";
import { ALWAYS_FRESH, type RouterInputs, trpc } from "@/lib/trpc";
import { useTitle } from "@/lib/use-title";
import { AcceptorFields, OfferCard } from "./quote-parts";

export function QuoteLinkPage(): ReactNode {
  const { token } = useParams({ from: "/quote/$token" });
  const query = trpc.quoteLinks.get.useQuery({ token }, ALWAYS_FRESH);
  useTitle(query.data?.quote_number ?? m.quote_result());
  useCompanyOfLink(query.data?.tenant_slug);
  return (
    <PublicFrame>
      <h1 className="font-semibold text-2xl">
        {m.quote_result()} {query.data && <Code>{query.data.quote_number}</Code>}
      </h1>
      <LoadedLink query={query}>{(quote) => <LinkedView token={token} quote={quote} />}</LoadedLink>
    </PublicFrame>
  );
}

function LinkedView({ token, quote }: { token: string; quote: LinkedQuote }): ReactNode {
  const { status, booking, name } = quote;
  const notice = CLOSED_NOTICES[status];
  // Kept here, since the refetch that follows a refusal removes the form of a quote that is won.
  const accept = trpc.quoteLinks.accept.useMutation();
  const wasTaken = accept.error && describeFailure(accept.error).code === "quote_already_accepted";
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <div className="min-w-0">
          {name && <bdi className="font-medium">{name}</bdi>}
          {status === "open" && (
            <p className="text-muted">{m.quotes_holds_until({ date: format.date(quote.valid_until) })}</p>
          )}
        </div>
        <Button asChild>
          <a href={`/api/quote-links/${encodeURIComponent(token)}/pdf?language=${currentLocale()}`} download>
            <Download />
            {m.quotes_pdf()}
          </a>
        </Button>
      </div>
      {notice && (
        <Alert tone="warning">
          <p>{notice()}</p>
          <CompanyPhone />
        </Alert>
      )}
      {status === "won" && wasTaken && (
        <div ref={takeFocus} tabIndex={-1} className="scroll-mt-60 outline-none">
          <Alert tone="warning">
            <p>{m.error_quote_already_accepted()}</p>
            <CompanyPhone />
          </Alert>
        </div>
      )}
      {status === "won" && booking && !wasTaken && <Accepted {...booking} />}
      <OfferCard quote={quote} />
      {status === "open" && (
        <AcceptForm
          key={String(quote.needs_contact)}
          quote={quote}
          onAccept={(values) => accept.mutateAsync({ ...values, token })}
        />
      )}
    </>
  );
}

interface AcceptFormProps {
  quote: LinkedQuote;
  onAccept(values: Omit<RouterInputs["quoteLinks"]["accept"], "token">): Promise<unknown>;
}

function AcceptForm({ quote, onAccept }: AcceptFormProps): ReactNode {
  const { version, needs_contact } = quote;
  const total = format.money(quote.total, quote.currency);
  const [firstTotal] = useState(total);
  const contact = needs_contact ? { name: quote.name ?? "", phone: "" } : null;
  const form = useSchemaForm(acceptByLinkInput.pick({ contact: true }), { contact });
  return (
    <Card title={m.quotes_accept_heading()}>
      <Form
        form={form}
        onSubmit={(values) => onAccept({ ...values, version })}
        footer={<SubmitButton className="w-full">{m.quotes_accept_at({ total })}</SubmitButton>}
      >
        <p className="text-muted">{m.quotes_accept_explained()}</p>
        {needs_contact && <AcceptorFields isOwn />}
        {total !== firstTotal && <Alert tone="warning">{m.quotes_price_changed({ was: firstTotal, total })}</Alert>}
      </Form>
    </Card>
  );
}

function takeFocus(element: HTMLElement | null): void {
  element?.focus();
}

function Accepted({ tracking_number, answer }: NonNullable<LinkedQuote["booking"]>): ReactNode {
  return (
    <Card>
      <div className="space-y-2 text-center">
        <CircleCheck className="mx-auto size-10 text-success" />
        <h2 ref={takeFocus} tabIndex={-1} className="scroll-mt-60 font-semibold text-xl outline-none">
          {m.quotes_accepted()}
        </h2>
        {answer && <AnswerBadge answer={answer} />}
      </div>
      <div className="text-center">
        <p className="text-[13px] text-muted">{m.label_tracking_number()}</p>
        <p className="font-semibold text-2xl">
          <CopyableCode>{tracking_number}</CopyableCode>
        </p>
      </div>
      {answer && <AnswerNote answer={answer} />}
      <Button asChild variant="primary" className="w-full">
        <Link to="/track/$code" params={{ code: tracking_number }}>
          {m.tracking_submit()}
        </Link>
      </Button>
    </Card>
  );
}
