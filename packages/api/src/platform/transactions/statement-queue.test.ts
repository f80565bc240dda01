import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { withStatementQueue } from "./statement-queue";

function statements(failing) {
  const log = [];
  const statement = (number) => async () => {
    log.push(`start ${number}`);
    await setImmediate();
    if (number === failing) throw new Error(`${number} failed`);
    log.push(`end ${number}`);
  };
  return { log, statement };
}

test("statements run one at a time, and their caller stays two ahead", async () => {
  const { log, statement } = statements();
  const endedAtEach = [];
  await withStatementQueue(async (queue) => {
    for (const number of [1, 2, 3, 4]) {
      await queue.add(statement(number));
      endedAtEach.push(log.filter((entry) => entry.startsWith("end")).length);
    }
  });
  expect(log).toEqual([1, 2, 3, 4].flatMap((number) => [`start ${number}`, `end ${number}`]));
  expect(endedAtEach).toEqual([0, 0, 1, 2]);
});

test.each([1, 5])("nothing runs after statement %i fails, and its error is thrown", async (failing) => {
  const { log, statement } = statements(failing);
  const all = withStatementQueue(async (queue) => {
    for (const number of [1, 2, 3, 4, 5]) await queue.add(statement(number));
  });
  await expect(all).rejects.toThrow(`${failing} failed`);
  expect(log.at(-1)).toBe(`start ${failing}`);
});

test("when the caller fails, the running statement ends first and the waiting one is dropped", async () => {
  const { log, statement } = statements();
  const all = withStatementQueue(async (queue) => {
    await queue.add(statement(1));
    await queue.add(statement(2));
    throw new Error("refused");
  });
  await expect(all).rejects.toThrow("refused");
  expect(log).toEqual(["start 1", "end 1"]);
});
