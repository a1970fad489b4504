/** No work is lost between the editor and a server that is slow, away, or ahead of it. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { attachWord, editCell } from "../../frontend/static/editor/corrections.js";
import { EditSession } from "../../frontend/static/editor/saving/edit-session.js";
import { LocalStore } from "../../frontend/static/editor/saving/local-store.js";
import { Stopwatch } from "../../frontend/static/editor/saving/stopwatch.js";
import { isDirty, openState, select, undo } from "../../frontend/static/editor/state.js";
import { writeSentence } from "../../frontend/static/editor/tree/conllu.js";
import { withCells } from "../../frontend/static/editor/tree/sentence.js";
import { arcs, parsedRecord, recordOf, sentence, tree } from "./samples.js";

const FIRST = tree("a/2/det b/0/root c/2/obj d/2/obl");
const EDITED = withCells(FIRST, "4", { head: "3" });
const settled = () => new Promise((resolve) => setImmediate(resolve));

class Storage extends Map {
  get length() {
    return this.size;
  }
  key = (index) => [...this.keys()][index];
  getItem = (key) => this.get(key) ?? null;
  setItem = this.set;
  removeItem = this.delete;
}

/** Two sentences behind the save protocol. `failure` is a status to fail with. */
class Server {
  records = { 1: recordOf(FIRST), 2: recordOf(tree("x/0/root"), { id: 2 }) };
  failure = null;
  reason = null;
  losesAnswers = false;

  save(id, conllu, status, author) {
    const version = this.records[id].version + 1;
    return (this.records[id] = {
      ...this.records[id],
      version,
      conllu,
      status,
      author,
      source: "person",
    });
  }

  request = async (method, path, body) => {
    const [, id, action] = path.split("/");
    await null;
    if (this.failure !== null) throw { status: this.failure, message: "No.", body: this.reason };
    if (action === "next")
      return (
        Object.values(this.records).find((other) => other.id !== +id && other.status === "new") ??
        null
      );
    if (method === "GET") return this.records[id];
    if (body.version !== this.records[id].version) throw { status: 409, body: this.records[id] };
    const record = this.save(
      id,
      body.conllu ?? this.records[id].conllu,
      body.status ?? (body.approve ? "approved" : "draft"),
      "me",
    );
    if (this.losesAnswers) throw { status: 0 };
    return record;
  };
}

/** A page on the first sentence. */
async function openPage(server = new Server(), storage = new Storage()) {
  const page = {
    server,
    storage,
    state: openState(server.records[1]),
    update(change) {
      page.state = change(page.state);
      page.session.keep(page.state);
    },
    edit: (id = "4", head = "3") => page.update((state) => attachWord(state, id, head)),
    reload: () => openPage(server, storage),
    showClashes: (theirs) => (page.clashing = theirs),
    redraw() {},
  };
  const [work, pendingSaves] = ["work:", "outbox:"].map(
    (prefix) => new LocalStore(() => storage, prefix),
  );
  page.session = new EditSession(page, server.request, { work, pendingSaves });
  page.session.open(server.records[1]);
  await settled();
  return page;
}

test("approving shows the next sentence before the server answers, and leaves nothing behind", async () => {
  const page = await openPage();
  page.edit();
  const approving = page.session.approveAndNext();
  assert.deepEqual([page.state.record.id, page.server.records[1].status], [2, "new"]);
  await approving;
  assert.deepEqual(
    [page.server.records[1].conllu, page.server.records[1].status],
    [writeSentence(EDITED), "approved"],
  );
  assert.equal(page.storage.size, 0);
});

for (const [failure, obstacle] of [
  [0, "offline"],
  [503, "offline"],
  [507, "disk-full"],
  [401, "signed-out"],
]) {
  test(`an approval that meets status ${failure} is sent after a reload`, async () => {
    const page = await openPage();
    page.edit();
    page.server.failure = failure;
    await page.session.approveAndNext();
    assert.equal(page.session.outbox.obstacle, obstacle);
    page.server.failure = null;
    const reloaded = await page.reload();
    assert.deepEqual(
      [page.server.records[1].conllu, page.server.records[1].status],
      [writeSentence(EDITED), "approved"],
    );
    assert.deepEqual([isDirty(reloaded.state), page.storage.size], [false, 0]);
  });
}

test("a save whose answer was lost is no conflict with itself", async () => {
  const page = await openPage();
  page.edit();
  page.server.losesAnswers = true;
  await page.session.saveDraft();
  await page.session.flush();
  assert.deepEqual(
    [page.state.record.version, page.storage.size, page.clashing],
    [2, 0, undefined],
  );
});

test("an approval that conflicts behind the person's back waits for review, and then merges", async () => {
  const page = await openPage();
  page.edit();
  page.server.save(1, writeSentence(withCells(FIRST, "1", { deprel: "nsubj" })), "draft", "ada");
  await page.session.approveAndNext();
  assert.equal(page.session.outbox.store.get(1).refusal, "ada changed it meanwhile.");
  await page.session.visit(1);
  assert.equal(arcs(page.state.sentence), "a/2/nsubj b/0/root c/2/obj d/3/obl");
  assert.equal(page.server.records[1].author, "ada");
});

test("a refused save keeps the work, and says why", async () => {
  const page = await openPage();
  page.edit();
  page.server.failure = 400;
  await page.session.saveDraft();
  assert.equal(page.state.note.text, "Not saved. No.");
  page.server.failure = null;
  assert.equal(arcs((await page.reload()).state.sentence), arcs(EDITED));
});

test("a save to a sentence that is gone says where the work is", async () => {
  const page = await openPage();
  page.edit();
  page.server.failure = 404;
  await page.session.saveDraft();
  assert.match(page.state.note.text, /merged into another.*Unsaved work/);
});

test("edits and a second save made while the first is on its way are all kept", async () => {
  const page = await openPage();
  page.edit();
  const first = page.session.saveDraft();
  await null;
  page.edit("1", "3");
  const second = page.session.saveDraft();
  page.edit("3", "0");
  await Promise.all([first, second]);
  assert.equal(page.server.records[1].conllu, writeSentence(withCells(EDITED, "1", { head: "3" })));
  assert.equal(arcs((await page.reload()).state.sentence), arcs(page.state.sentence));
});

test("kept work that clashes with a later save replaces nothing until the person chooses", async () => {
  const page = await openPage();
  page.edit();
  const theirs = page.server.save(
    1,
    writeSentence(withCells(FIRST, "4", { head: "1" })),
    "approved",
    "ada",
  );
  const reloaded = await page.reload();
  assert.deepEqual([reloaded.clashing, arcs(reloaded.state.sentence)], [theirs, arcs(EDITED)]);
  await reloaded.session.saveDraft();
  assert.equal(page.server.records[1], theirs);
});

test("kept work comes back unchanged after the sentence was parsed again", async () => {
  const page = await openPage();
  page.edit();
  page.server.records[1] = parsedRecord(withCells(FIRST, "1", { head: "3" }));
  const { state } = await page.reload();
  assert.deepEqual([arcs(state.sentence), state.newer], [arcs(EDITED), page.server.records[1]]);
});

test("a second tab without edits leaves the first tab's work alone", async () => {
  const page = await openPage();
  const other = await page.reload();
  page.edit();
  other.update((state) => state);
  assert.equal(arcs((await page.reload()).state.sentence), arcs(EDITED));
});

const BOTH_EDITS = "a/3/det b/0/root c/2/obj d/3/obl";

test("an edit in one tab survives a save of the same sentence in another", async () => {
  const page = await openPage();
  const other = await page.reload();
  page.edit();
  other.edit("1", "3");
  await other.session.saveDraft();
  await page.session.visit(2);
  await page.session.visit(1);
  assert.equal(arcs(page.state.sentence), BOTH_EDITS);
});

test("an edit that a second tab took over and undid is still there when the first is reloaded", async () => {
  const page = await openPage();
  page.edit();
  (await page.reload()).update(undo);
  assert.equal(page.session.isRiskyToClose(), false);
  assert.equal(arcs((await page.reload()).state.sentence), arcs(EDITED));
});

test("a tab that sends another tab's waiting save merges it into its own edits", async () => {
  const page = await openPage();
  const other = await page.reload();
  page.edit();
  other.edit("1", "3");
  page.server.failure = 0;
  await other.session.saveDraft();
  page.server.failure = null;
  await page.session.flush();
  assert.equal(arcs(page.state.sentence), BOTH_EDITS);
});

test("a save that takes back an edit whose answer was lost is not merged with that edit", async () => {
  const page = await openPage();
  page.edit();
  page.server.losesAnswers = true;
  await page.session.saveDraft();
  page.server.losesAnswers = false;
  page.update(undo);
  page.edit("1", "3");
  await page.session.saveDraft();
  assert.equal(page.server.records[1].conllu, writeSentence(withCells(FIRST, "1", { head: "3" })));
  assert.deepEqual([isDirty(page.state), page.storage.size], [false, 0]);
});

test("a draft whose answer was lost can be approved", async () => {
  const page = await openPage();
  page.edit();
  page.server.losesAnswers = true;
  await page.session.saveDraft();
  page.server.losesAnswers = false;
  await page.session.approveAndNext();
  assert.deepEqual([page.server.records[1].status, page.storage.size], ["approved", 0]);
});

test("after a colleague's split, each edit waits in the half that has its word", async () => {
  const page = await openPage();
  page.edit();
  page.update((state) => editCell(select(state, "1"), "deprel", "nsubj"));
  const split = { source: "person", status: "draft" };
  page.server.records = {
    1: recordOf(tree("a/2/det b/0/root"), {
      ...split,
      version: 2,
      reshaped_version: 2,
      following: { id: 2 },
    }),
    2: recordOf(tree("c/_/obj d/_/obl"), { ...split, id: 2, reshaped_version: 1 }),
  };
  await page.session.saveDraft();
  assert.deepEqual([arcs(page.state.sentence), page.clashing], ["a/2/nsubj b/0/root", undefined]);
  await page.session.visit(2);
  page.session.mergeWith(page.clashing);
  assert.equal(arcs(page.state.sentence), "c/_/obj d/1/obl");
});

const WITH_GRAPH = sentence(
  "1 a _ _ _ _ 2 nsubj 2:nsubj|3:nsubj\n2 b _ _ _ _ 0 root 0:root\n3 c _ _ _ _ 2 conj 2:conj",
);

for (const losesAnswers of [false, true]) {
  test(`arcs that the server derives at a save are shown${losesAnswers ? ", even if its answer was lost" : ""}`, async () => {
    const server = Object.assign(new Server(), { losesAnswers });
    server.records[1] = recordOf(WITH_GRAPH, { by_you: true });
    const { save } = server;
    server.save = (id, conllu, ...rest) =>
      save.call(server, id, conllu.replace("|3:nsubj", ""), ...rest);
    const page = await openPage(server);
    page.update((state) => editCell(select(state, "3"), "deprel", "advcl"));
    await page.session.saveDraft();
    await page.session.flush();
    assert.deepEqual(
      [page.state.sentence.tokens[0].deps, page.state.note.text, page.storage.size],
      ["2:nsubj", "Draft saved.", 0],
    );
  });
}

test("a double press approves one sentence, and a later press approves the next", async () => {
  const page = await openPage();
  let now = 0;
  page.session.stopwatch = new Stopwatch(() => now);
  const statuses = () => Object.values(page.server.records).map(({ status }) => status);
  await page.session.approveAndNext();
  now += 120;
  await page.session.approveAndNext();
  await page.session.setAside("skipped");
  assert.deepEqual(statuses(), ["approved", "new"]);
  now += 1000;
  await page.session.approveAndNext();
  assert.deepEqual(statuses(), ["approved", "approved"]);
});

test("a save waits for its author while someone else is signed in", async () => {
  const page = await openPage();
  page.edit();
  Object.assign(page.server, { failure: 401, reason: { code: "other-account" } });
  await page.session.saveDraft();
  assert.equal(page.session.outbox.obstacle, "other-account");
  page.server.failure = null;
  await page.session.flush();
  assert.equal(page.server.records[1].conllu, writeSentence(EDITED));
});

test("skipping saves the edits as a draft first", async () => {
  const page = await openPage();
  page.edit();
  await page.session.setAside("skipped");
  assert.deepEqual(
    [page.server.records[1].conllu, page.server.records[1].status, page.state.record.id],
    [writeSentence(EDITED), "skipped", 2],
  );
});

test("an incomplete tree is saved as a draft, and not approved", async () => {
  const server = new Server();
  server.records[1] = recordOf(tree("a/0/root b"));
  const page = await openPage(server);
  await page.session.approveAndNext();
  assert.deepEqual([server.records[1].status, page.state.selection], ["new", "2"]);
  await page.session.saveDraft();
  assert.equal(server.records[1].status, "draft");
});

test("saving works where the browser refuses to store anything", async () => {
  const storage = Object.assign(new Storage(), { setItem: () => assert.fail("full") });
  const page = await openPage(new Server(), storage);
  page.edit();
  assert.equal(page.session.work.isAtRisk, true);
  await page.session.saveDraft();
  assert.equal(page.server.records[1].conllu, writeSentence(EDITED));
});

test("a long pause counts as half a minute of work", () => {
  const times = [0, 2000, 602_000];
  const stopwatch = new Stopwatch(() => times.shift());
  stopwatch.touch();
  assert.equal(stopwatch.lap(), 32);
});
