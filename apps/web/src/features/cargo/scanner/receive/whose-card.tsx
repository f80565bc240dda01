import type { CourierNumber } from "@tallyship/api/areas/cargo/parcels/schemas";
import { m } from "@tallyship/i18n/messages";
import type { ReactNode } from "react";
import { Code } from "@/components/code";
import { Card } from "@/components/ui/card";
import { isolate } from "@/lib/locale";
import type { Candidate } from "./match-code";

/** For a number that is on a drop-off or on unclaimed cargo. */
export function alreadyHere({ kind, detail }: CourierNumber): string {
  const reference = isolate(detail ?? "");
  return kind === "unclaimed"
    ? m.receive_is_unclaimed({ reference })
    : m.receive_already_on({ tracking_number: reference });
}

function reasonFor({ by }: Candidate): string {
  return by && by.kind !== "announced" ? alreadyHere(by) : m.receive_by_announcement();
}

interface WhoseCardProps {
  code: string;
  candidates: Candidate[];
  onChoose(candidate: Candidate): void;
}

/** Asks, where a code does not settle whose the cargo is. */
export function WhoseCard({ code, candidates, onChoose }: WhoseCardProps): ReactNode {
  return (
    <Card flush title={m.receive_whose({ number: isolate(code) })}>
      <p className="px-4 py-3 text-muted">{m.receive_whose_hint()}</p>
      <ul className="divide-y border-t">
        {candidates.map((candidate) => (
          <li key={candidate.owner.id}>
            <button
              type="button"
              className="flex min-h-14 w-full items-center justify-between gap-3 px-4 py-2 text-start hover:bg-subtle"
              onClick={() => onChoose(candidate)}
            >
              <span className="min-w-0">
                <bdi className="font-medium text-base">{candidate.owner.name}</bdi>
                <span className="block text-[13px] text-muted">{reasonFor(candidate)}</span>
              </span>
              <span className="font-semibold text-base">
                <Code>{candidate.owner.shipping_mark ?? ""}</Code>
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Card>
  );
}
