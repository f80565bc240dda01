import { PREVIEW_ROWS, type Question } from "../schemas";

export interface Doubt extends Pick<Question, "kind" | "text"> {
  /** Defaults to the topic. Set it if the answer is valid only for the figures that were shown. */
  id?: string;
  column?: { index: number; field: string | null };
  example?: string;
  readings: { answer: string; label: string; value?: string }[];
  /** How the file is read until there is an answer. */
  proposed?: string;
}

export type Answers = Record<string, string>;

/** Questions about an office's file layout, whose answers are remembered. The others are about one file's rows. */
const HABITS: Question["kind"][] = [
  "number",
  "date",
  "column",
  "unit",
  "currency",
  "blank",
  "country",
  "status",
  "category",
  "port",
];

/** All the questions about one file, and the user's answers. */
export class Questions {
  private readonly byTopic = new Map<string, Question>();
  /** The answers for the last file with the same headings. */
  remembered: Answers = {};

  constructor(readonly given: Answers = {}) {}

  /** Gives the answer, or else what is proposed. A topic is asked once, and gathers the rows that it is raised for. */
  ask(topic: string, describe: () => Doubt, row?: number): string | undefined {
    const question = this.byTopic.get(topic) ?? this.raise(topic, describe());
    if (row && question.rows.at(-1) !== row && question.rows.length < PREVIEW_ROWS) question.rows.push(row);
    return question.answer ?? question.proposed ?? undefined;
  }

  private raise(topic: string, { id = topic, kind, text, column, example = "", readings, proposed }: Doubt): Question {
    const offered = (answer: string | undefined): string | undefined =>
      readings.find((reading) => reading.answer === answer)?.answer;
    const given = offered(this.given[id]);
    const remembered = given || !HABITS.includes(kind) ? undefined : offered(this.remembered[id]);
    const question = {
      ...{ id, kind, text, example, rows: [], column: column?.field ?? null, column_index: column?.index ?? null },
      readings: readings.map(({ value = "", ...reading }) => ({ ...reading, value })),
      proposed: proposed ?? null,
      answer: given ?? remembered ?? null,
      remembered: Boolean(remembered),
    };
    this.byTopic.set(topic, question);
    return question;
  }

  /** Questions about number and date formats come first, in column order. */
  get all(): Question[] {
    const isOfCells = ({ kind }: Question): boolean => kind === "number" || kind === "date";
    const all = [...this.byTopic.values()];
    const ofCells = all.filter(isOfCells).sort((a, b) => (a.column_index ?? 0) - (b.column_index ?? 0));
    return [...ofCells, ...all.filter((question) => !isOfCells(question))];
  }

  /** What to remember for the next file with the same headings. */
  get habits(): Answers {
    const answered = this.all.flatMap(({ id, kind, answer }) =>
      answer && HABITS.includes(kind) ? [[id, answer]] : [],
    );
    return { ...this.remembered, ...Object.fromEntries(answered) };
  }
}

/** Above this many similar questions, they are combined into one. */
export const MAX_ASKED_SINGLY = 20;
