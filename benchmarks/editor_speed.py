"""Times the editor on a long sentence, from a key press to the end of the frame that shows it."""

import random
import statistics
import time

from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_sentence
from benchmarks.editor_session import Session
from benchmarks.tables import print_heading, print_row

EDITS = 60
APPROVALS = 20
PAUSE_MS = 120
READING_MS = 400  # before an approval, which the editor would otherwise take for a double press
IDLE_KEY = "Delete"

# A message posted from a frame's callback arrives once that frame is laid out and painted.
_TIME_NEXT_KEY = """() => { window.timed = new Promise((resolve) => {
  const onKey = ({ key, timeStamp }) => {
    if (key === "Control") return;
    removeEventListener("keydown", onKey, true);
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - timeStamp);
      port2.postMessage(null);
    });
  };
  addEventListener("keydown", onKey, true);
}); }"""


def _timed(session: Session, key: str) -> float:
    session.page.wait_for_timeout(PAUSE_MS)
    session.page.evaluate(_TIME_NEXT_KEY)
    session.page.keyboard.press(key)
    return float(session.page.evaluate("() => timed"))


def _reattachments(session: Session, sentence: int, length: int, mending: bool) -> list[float]:
    """Give seeded random words the parser's next guess."""
    session.open(sentence)
    session.set_mending(mending)
    times = []
    for word in random.Random(0).sample(range(2, length + 1), EDITS):
        session.page.evaluate("(id) => editor.update((s) => modules.select(s, id))", str(word))
        head = session.read("modules.selected(state).head")
        offered = session.read("modules.offeredArcs(state).map(({ head }) => head)")
        key = next((str(rank) for rank, each in enumerate(offered, 1) if each != head), "0")
        times.append(_timed(session, key))
        assert session.read("modules.selected(state).head") != head
    return times


def _approvals(session: Session, sentence: int) -> list[float]:
    session.open(sentence)
    times = []
    for _ in range(APPROVALS):
        session.page.wait_for_function("() => editor.session.queue.peek(editor.state.record.id)")
        session.page.wait_for_timeout(READING_MS)
        shown = session.read("state.record.id")
        times.append(_timed(session, "Control+Enter"))
        assert session.read("state.record.id") != shown
    return times


def _answers(session: Session, sentence: int) -> list[float]:
    """From the request until the listening parser's answer, with ever more words decided."""
    tree, times = read_sentence(session.api.open(sentence)["conllu"]), []
    for decided in range(1, APPROVALS + 1):
        given = write_sentence(tree.without_annotation().with_words(tree.words[:decided]))
        start = time.monotonic()
        session.api.post(f"sentences/{sentence}/listen/", {"conllu": given})
        times.append(1000 * (time.monotonic() - start))
    return times


def report_speed(session: Session, longest: Tree) -> None:
    length = len(longest.words)
    copies = session.parsed([longest] * (APPROVALS + 2))
    session.open(copies[0])
    rows = {
        "A key that does nothing": [_timed(session, IDLE_KEY) for _ in range(EDITS)],
        "Move to the next doubt": [_timed(session, "n") for _ in range(EDITS)],
        "Re-attach, mending off": _reattachments(session, copies[0], length, mending=False),
        "Re-attach and mend the rest": _reattachments(session, copies[1], length, mending=True),
        "The parser's answer to a decision": _answers(session, copies[2]),
        "Approve, and show the next": _approvals(session, copies[2]),
    }
    baseline = statistics.median(rows["A key that does nothing"])
    print_heading(f"{length} words", "Median ms", "95th percentile", "Median over baseline")
    for name, times in rows.items():
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print_row(name, f"{median:.0f}", f"{p95:.0f}", f"{median / baseline:.1f}×")
