import { sql } from "kysely";
import { LOADABLE_STATUSES } from "./status.rules";

/**
 * For a view of pieces. One is on its shelf only while it waits to be loaded. Customers are not told of shelves.
 * A shelf is stored as typed and read in capitals, so that `a3` and `A3` are one.
 */
export const SHELF = sql<string | null>`CASE
  WHEN pieces.container_id IS NULL AND coalesce(pieces.last_stage, pieces.status) IN (${sql.join(LOADABLE_STATUSES)})
    AND (SELECT current_customer() IS NULL)
  THEN nullif(upper(coalesce(pieces.shelf, (SELECT shelf FROM drop_offs WHERE drop_offs.id = pieces.drop_off_id))), '') END`;

export const shelf = SHELF.as("shelf");
