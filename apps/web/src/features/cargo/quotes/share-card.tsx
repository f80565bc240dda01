import type { SavedQuote } from "@tallyship/api/areas/cargo/quotes/output.schemas";
import { clickToChatUrl } from "@tallyship/api/lib/links";
import { phonesIn } from "@tallyship/api/lib/phones/phone-list";
import { m } from "@tallyship/i18n/messages";
import { Copy, MessageCircle, Share2 } from "lucide-react";
import type { ReactNode } from "react";
import { copy } from "@/components/code";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/input";
import { useUser } from "@/lib/auth";
import { useBranding } from "@/lib/branding";
import { format } from "@/lib/format";
import { isolate } from "@/lib/locale";

const hasShareSheet = (): boolean => "share" in navigator;

function messageOf(quote: SavedQuote, company: string): string {
  const words = m.quotes_share_text({
    company: isolate(company),
    number: isolate(quote.quote_number),
    route: format.journey(quote),
    total: format.money(quote.total, quote.currency),
    date: format.date(quote.valid_until),
  });
  const tax = quote.tax_rate > 0 && m.quote_before_tax({ percent: format.percent(quote.tax_rate, 4) });
  return [words, tax, m.quotes_share_link(), quote.url].filter(Boolean).join("\n");
}

/** Opens the device's share sheet, or else copies the link. */
export function useShare(): (quote: SavedQuote) => Promise<void> {
  const { name } = useUser().tenant;
  return async (quote) => {
    if (!quote.url) return;
    // Closing the sheet rejects too. Either way, the quote's page offers the other ways.
    await (hasShareSheet() ? navigator.share({ text: messageOf(quote, name) }).catch(() => {}) : copy(quote.url));
  };
}

export function ShareCard({ quote, onNewLink }: { quote: SavedQuote; onNewLink(): void }): ReactNode {
  const { url } = quote;
  const share = useShare();
  const { name } = useUser().tenant;
  const branding = useBranding();
  const [phone = ""] = phonesIn((quote.customer ?? quote.contact)?.phone);
  if (!url)
    return (
      <Card title={m.access_link()}>
        <p className="text-muted">{m.quotes_no_link()}</p>
        <Button onClick={onNewLink}>{m.quotes_new_link()}</Button>
      </Card>
    );
  return (
    <Card title={m.access_link()}>
      <Input
        readOnly
        dir="ltr"
        aria-label={m.access_link()}
        value={url}
        onFocus={({ target }) => target.select()}
        className="font-mono"
      />
      <div className="flex flex-wrap gap-2 max-sm:*:flex-auto">
        <Button onClick={() => copy(url)}>
          <Copy />
          {m.action_copy()}
        </Button>
        {quote.status === "open" && (
          <>
            <Button asChild>
              <a href={clickToChatUrl(phone, messageOf(quote, name))} target="_blank" rel="noreferrer">
                <MessageCircle />
                {m.quotes_whatsapp()}
              </a>
            </Button>
            {hasShareSheet() && (
              <Button onClick={() => share(quote)}>
                <Share2 />
                {m.action_share()}
              </Button>
            )}
          </>
        )}
      </div>
      {branding && !branding.public_url && <Alert tone="warning">{m.outbox_link_local()}</Alert>}
    </Card>
  );
}
