/** Stepping through a listing page that has several pages, and changes meanwhile. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { SentenceList } from "../../frontend/static/editor/lists/sentence-list.js";

const SIZE = 3;

/** A list over `rows`, which the test may change. Sentences in `gone` answer 404. */
function listOver(rows, gone = []) {
  const pageAt = (number) => ({
    name: "hits",
    items: rows.slice((number - 1) * SIZE, number * SIZE).map((id) => ({ id, word: null })),
    first: (number - 1) * SIZE + 1,
    total: rows.length,
    next: number * SIZE < rows.length ? `${number + 1}` : null,
  });
  return new SentenceList("1#hits", pageAt(1), {
    fetchListing: async (page) => pageAt(Number(page)),
    keep: () => {},
    request: async (_, path) => {
      const id = parseInt(path.split("/")[1]);
      if (gone.includes(id)) throw Object.assign(new Error(), { status: 404 });
      return { id };
    },
  });
}

async function walk(list, finish = () => {}) {
  const seen = [];
  for (let record = { id: list.item.id }; record; record = await list.fetch(record.id)) {
    list.arriveAt(record.id);
    seen.push(`${record.id}: ${list.place}`);
    finish(record.id);
  }
  return seen;
}

test("every row comes once and in order, whether or not mended rows leave the page", async () => {
  const expected = [1, 2, 3, 4, 5, 6, 7, 8].map((id) => `${id}: ${id} of 8`);
  for (const leaves of [() => false, () => true, (id) => id % 2]) {
    const rows = [1, 2, 3, 4, 5, 6, 7, 8];
    const finish = (id) => leaves(id) && rows.splice(rows.indexOf(id), 1);
    assert.deepEqual(await walk(listOver(rows), finish), expected);
  }
});

test("a sentence that was merged away is passed over", async () => {
  assert.deepEqual(await walk(listOver([1, 2, 3], [2])), ["1: 1 of 3", "3: 3 of 3"]);
});

test("from a sentence outside the list, the next is the item that was left", async () => {
  const list = listOver([1, 2, 3]);
  list.arriveAt(2);
  list.arriveAt(99);
  assert.equal((await list.fetch(99)).id, 2);
});
