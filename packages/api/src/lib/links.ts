/** The full address of one of a company's pages. */
export function pageUrl(origin: string, tenantSlug: string, path: `/${string}`): string {
  const url = new URL(`${origin}${path}`);
  url.searchParams.set("tenant", tenantSlug);
  return url.href;
}

export function trackingPath(trackingNumber: string): `/${string}` {
  return `/track/${encodeURIComponent(trackingNumber)}`;
}

/** The page that a label's QR code leads to. The scanner reads the piece from it. */
export function piecePath(trackingNumber: string, barcode: string): `/${string}` {
  return `${trackingPath(trackingNumber)}?piece=${encodeURIComponent(barcode)}`;
}

/** Opens WhatsApp with this text. With no phone, it asks whom to send it to. */
export function clickToChatUrl(phone: string, text: string): string {
  return `https://wa.me/${phone.replace(/\D/g, "")}?text=${encodeURIComponent(text)}`;
}
