import { type OpenDatabase, openDatabase } from "./database";
import { type EngineOptions, startEngine } from "./engine/thread";
import { startUpkeep } from "./upkeep";

export interface EmbeddedOptions extends EngineOptions {
  onError(error: Error): void;
}

/** PostgreSQL inside this process, reached through the same driver as a server. */
export async function openEmbeddedDatabase({ onError, ...options }: EmbeddedOptions): Promise<OpenDatabase> {
  const engine = await startEngine(options);
  // PGlite is one session: a second connection in use would share its role, its tenant and its transaction.
  const database = openDatabase(
    { max: 1, user: "postgres", ssl: false, stream: engine.connect, isEmbedded: true },
    onError,
  );
  const stopUpkeep = startUpkeep(database, onError);
  return {
    ...database,
    async close() {
      await stopUpkeep();
      await database.close();
      await engine.close();
    },
  };
}
