import { IncomingMessage, type OutgoingHttpHeaders, ServerResponse } from "node:http";
import { Socket } from "node:net";
import helmet from "helmet";

const CONTENT_SECURITY_POLICY = {
  "default-src": ["'self'"],
  // The scanner's barcode reader is WebAssembly. This allows no `eval` of JavaScript.
  "script-src": ["'self'", "'wasm-unsafe-eval'"],
  // Radix and the toasts position themselves with inline styles.
  "style-src": ["'self'", "'unsafe-inline'"],
  "img-src": ["'self'", "data:", "blob:"],
  "object-src": ["'none'"],
  "base-uri": ["'none'"],
  "form-action": ["'self'"],
  "frame-ancestors": ["'none'"],
};

/** They are the same for every reply, so Helmet sets them once, on a reply that is never sent. */
export function securityHeaders(publicUrl: string | undefined): OutgoingHttpHeaders {
  const reply = new ServerResponse(new IncomingMessage(new Socket()));
  helmet({
    contentSecurityPolicy: { useDefaults: false, directives: CONTENT_SECURITY_POLICY },
    xFrameOptions: { action: "deny" },
    strictTransportSecurity: publicUrl?.startsWith("https:") === true,
  })(reply.req, reply, () => {});
  return { ...reply.getHeaders() };
}
