#!/usr/bin/env node
// First, so that every schema is compiled to a function when it is first used.
import "zod/compile";
import { MigrationError } from "@tallyship/db/migrate";
import { Command } from "commander";
import { keepMemorySmall } from "../runtime/memory";
import { OperatorError } from "../runtime/operator-error";
import { SETTING_NAMES } from "../runtime/settings";
import { VERSION } from "../runtime/version";
import { createTenant, resetPassword } from "./accounts";
import { backup, restore } from "./backup";
import { deleteTenant, listTenants, setQuota } from "./companies";
import { giveUpKey, restoreKey } from "./key";
import { exitCleanlyAfterHangUp } from "./lifetime";
import { restoreTenant } from "./restore-company";
import { serve } from "./serve";
import { work } from "./work";

const program = new Command("tallyship")
  .description("Groupage sea freight, from intake to signed hand-over.")
  .version(VERSION)
  .addHelpText("after", `\nSettings: ${SETTING_NAMES.join(", ")}`);

program
  .command("serve")
  .description("migrate, then serve the web app, the API and the job workers")
  .option("--demo", "also create the sample company, if it is not there")
  .option("--no-workers", "leave the jobs to `tallyship worker`")
  .action(serve);

program.command("worker").description("migrate, then run the job workers and serve nothing").action(work);

program
  .command("backup")
  .description("write all data and files to one archive, also while the server runs")
  .argument("<file>", "such as tallyship.tar.gz")
  .option("--tenant <slug>", "only this company; repeat it for more", (slug, others: string[] = []) => [
    ...others,
    slug,
  ])
  .action(backup);

const readingBackup = (command: Command, file = "the backup"): Command =>
  command
    .argument("<file>", file)
    .option("--from-bucket", "<file> is the name of a copy in BACKUP_S3_URL, or latest")
    .option("--identity <key-file>", "the age private key, for an encrypted copy");

readingBackup(program.command("restore"))
  .description("fill an empty DATA_DIR or database from a backup")
  .action(restore);

const key = program.command("key").description("recover from a lost secret key");
readingBackup(key.command("restore"), "a backup, or a copy of secret.key")
  .description("put the generated key back")
  .action(restoreKey);
key
  .command("give-up")
  .description("discard the secrets that only the lost key could read, and the unsubscribe links that it signed")
  .action(giveUpKey);

const tenant = program.command("tenant").description("manage companies");

tenant
  .command("create")
  .description("create an empty company and its admin")
  .requiredOption("--slug <slug>", "short name, used in addresses")
  .requiredOption("--name <name>", "the company's name")
  .requiredOption("--admin <username>", "the admin's username")
  .requiredOption("--currency <code>", "base currency, such as USD")
  .requiredOption("--timezone <zone>", "such as Asia/Dubai")
  .option("--country <code>", "such as AE; local phone numbers are read as this country's")
  .option("--json", "print only JSON")
  .action(createTenant);

tenant
  .command("list")
  .description("show each company's users, files, quota and share of the database")
  .option("--json", "print only JSON")
  .action(listTenants);

tenant
  .command("quota")
  .description("limit how much a company's files may take, or lift the limit")
  .requiredOption("--slug <slug>", "the company's short name")
  .requiredOption("--size <size>", "such as 500MB or 20GB, or none")
  .action(setQuota);

tenant
  .command("delete")
  .description("back a company up, then delete it with all its records and files")
  .requiredOption("--slug <slug>", "the company's short name")
  .option("--confirm <slug>", "the short name again, instead of being asked for it")
  .option("--backup <file>", "where to back it up, instead of in BACKUP_DIR")
  .option("--allow-lost-files", "go ahead even if the file store has lost some of its files")
  .action(deleteTenant);

readingBackup(tenant.command("restore"))
  .description("put one company back from a backup, beside the others")
  .option("--slug <slug>", "which company, if the backup has several")
  .option("--give-up-secrets", "go ahead without its secrets, if it was backed up under another secret key")
  .action(restoreTenant);

program
  .command("user")
  .description("manage users")
  .command("reset-password")
  .description("end a user's logins and print a new temporary password")
  .requiredOption("--tenant <slug>", "the company's short name")
  .requiredOption("--username <username>", "the user")
  .action(resetPassword);

keepMemorySmall();
exitCleanlyAfterHangUp();
try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof OperatorError || error instanceof MigrationError ? error.message : error);
  process.exit(1);
}
