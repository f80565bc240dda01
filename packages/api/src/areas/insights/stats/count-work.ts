import { only, reads } from "@tallyship/db/reads";
import type { UserContext } from "../../../platform/context";
import { type Figure, tallied } from "../../../platform/paging/tallies";
import type { Work } from "../../identity/browser";

const work = reads.selectFrom("tallies").select((eb) => {
  const sumOf = (figure: Figure) => tallied(eb("figure", "=", figure));
  return [
    sumOf("shipments_handled").as("shipments_handled"),
    sumOf("payments").as("payments_taken"),
    sumOf("delivery_receipts").as("hand_overs"),
    sumOf("ticket_replies").as("ticket_replies"),
  ];
});

export async function countWork({ read, user }: UserContext): Promise<Work> {
  return only(await read(work.where("user_id", "=", user.id)));
}
