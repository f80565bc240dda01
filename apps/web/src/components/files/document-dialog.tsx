import { LOCALE_NAMES, LOCALES, type Locale } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { type ApiPath, fetchAsJob, fetchFile, type Method, saveFile } from "@/lib/download";
import { currentLocale, isolate } from "@/lib/locale";
import { ConfirmDialog } from "../form/form-dialog";
import { Progress } from "../ui/progress";
import { Segmented } from "../ui/segmented";
import { ShareButton } from "./share-button";

export interface DocumentDialogProps {
  title: string;
  path: ApiPath;
  method?: Method;
  /** Further options for the query, which `children` let the user choose. */
  options?: Record<string, string>;
  /** The default language. Without it, the user's own language is the default. */
  customerLanguage?: Locale;
  /** It is a ZIP of several customers' documents, so the default is each customer's own language. */
  eachCustomer?: boolean;
  /** It may take more than a few seconds, so it is requested as a background job. */
  long?: boolean;
  onClose(): void;
  children?: ReactNode;
}

type Language = Locale | "own";

/** The dialog through which every document is downloaded or shared. */
export function DocumentDialog(props: DocumentDialogProps): ReactNode {
  const { title, path, method = "GET", options, customerLanguage, eachCustomer, long, onClose, children } = props;
  const [chosen, setChosen] = useState<Language>();
  const [percent, setPercent] = useState<number>();
  const waiting = useRef<AbortController>(undefined);
  useEffect(() => () => waiting.current?.abort(), []);
  const language = chosen ?? (eachCustomer ? "own" : (customerLanguage ?? currentLocale()));
  const address: ApiPath = `${path}?${new URLSearchParams({ ...options, ...(language !== "own" && { language }) })}`;
  // Browsers share neither spreadsheets nor archives.
  const isPdf = !eachCustomer && options?.format !== "xlsx";

  function getFile(): Promise<File | undefined> {
    waiting.current = new AbortController();
    if (!long) return fetchFile(address, method);
    const { signal } = waiting.current;
    return fetchAsJob(address, method, { signal, onProgress: setPercent }).finally(() => setPercent(undefined));
  }

  const hint = customerLanguage && m.document_language_hint({ language: isolate(LOCALE_NAMES[customerLanguage]) });
  return (
    <ConfirmDialog
      title={title}
      description={eachCustomer ? m.document_language_own_hint() : hint}
      submitLabel={m.action_download()}
      otherAction={isPdf && <ShareButton key={address} type="application/pdf" getFile={getFile} />}
      onSubmit={() => getFile().then((file) => file && saveFile(file))}
      onDone={() => waiting.current?.signal.aborted || onClose()}
      onClose={onClose}
    >
      {children}
      <Segmented<Language>
        label={m.shell_language()}
        value={language}
        onChange={setChosen}
        options={[
          ...(eachCustomer ? [{ value: "own" as const, label: m.document_language_own() }] : []),
          ...LOCALES.map((value) => ({ value, label: LOCALE_NAMES[value] })),
        ]}
      />
      {percent !== undefined && <Progress label={m.document_preparing()} percent={percent} />}
    </ConfirmDialog>
  );
}
