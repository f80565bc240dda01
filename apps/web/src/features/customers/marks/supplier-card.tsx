import type { ShippingMark } from "@tallyship/api/areas/customers/marks/schemas";
import { m } from "@tallyship/i18n/messages";
import { useMutation, useQuery } from "@tanstack/react-query";
import { FileDown, ImageDown } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ShareButton } from "@/components/files/share-button";
import { BlobImage } from "@/components/files/stored-image";
import { Loaded } from "@/components/loaded";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/input";
import { describeFailure } from "@/lib/api-error";
import { useCan } from "@/lib/auth";
import { type ApiPath, download, fetchFile, saveFile } from "@/lib/download";
import { isolate } from "@/lib/locale";
import { ALWAYS_FRESH, trpc } from "@/lib/trpc";

interface SupplierCardProps {
  customer_id: string;
  /** Starts with this port's warehouse. */
  origin_port?: string;
}

/** A customer's card as suppliers will see it, with the ways to pass it on. For the team, or for that customer. */
export function SupplierCard(props: SupplierCardProps): ReactNode {
  const query = trpc.marks.get.useQuery({ id: props.customer_id }, ALWAYS_FRESH);
  return <Loaded query={query}>{(mark) => <CardOf {...props} {...mark} />}</Loaded>;
}

function CardOf({
  customer_id,
  origin_port,
  shipping_mark,
  origin_warehouses: all,
}: SupplierCardProps & ShippingMark): ReactNode {
  const [chosenId, setChosenId] = useState<string>();
  const warehouse = all.find(({ id }) => id === chosenId) ?? all.find(({ port }) => port === origin_port) ?? all[0];
  const isTeam = useCan("records:read");
  const path = (format: string): ApiPath =>
    `/api/customers/${customer_id}/shipping-mark/card?format=${format}&warehouse_id=${warehouse?.id ?? ""}`;
  const image = useQuery({
    queryKey: ["supplier-card", path("png"), shipping_mark, warehouse?.version],
    queryFn: () => fetchFile(path("png")),
  });
  const pdf = useMutation({ mutationFn: () => download(path("pdf")) });

  return (
    <div className="space-y-3">
      {all.length > 1 && (
        <Select
          aria-label={m.origin_warehouse()}
          value={warehouse?.id}
          onChange={(event) => setChosenId(event.target.value)}
          options={all.map(({ id, name, port_name }) => ({
            value: id,
            label: `${isolate(port_name)} · ${isolate(name)}`,
          }))}
        />
      )}
      {isTeam && all.length === 0 && <Alert tone="warning">{m.mark_no_warehouse()}</Alert>}
      <div className="flex flex-wrap gap-2 *:flex-1">
        <ShareButton
          key={image.dataUpdatedAt}
          variant="primary"
          type="image/png"
          disabled={!image.data}
          getFile={async () => image.data}
        />
        <Button disabled={!image.data} onClick={() => image.data && saveFile(image.data)}>
          <ImageDown />
          {m.mark_card_image()}
        </Button>
        <Button busy={pdf.isPending} onClick={() => pdf.mutate()}>
          {!pdf.isPending && <FileDown />}
          {m.mark_card_pdf()}
        </Button>
      </div>
      {pdf.error && <Alert tone="danger">{describeFailure(pdf.error).error}</Alert>}
      <Loaded query={image} lines={8}>
        {(blob) => (
          <BlobImage
            blob={blob}
            alt={[m.mark_label(), shipping_mark, warehouse?.address].filter(Boolean).join(" · ")}
            className="mx-auto w-full max-w-80 rounded-md border"
          />
        )}
      </Loaded>
    </div>
  );
}
