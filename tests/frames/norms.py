"""English sentences that state norms, and files of frames in other tools' formats."""

from annotator.nlp.frames.layer import Element, Frame, with_frames
from tests.samples import tree

PARTIES = ["tenants", "owners", "drivers", "banks", "schools", "courts"]


def norm(party, *modal):
    """`The PARTY MODAL… pay fees .`"""
    verb = 3 + len(modal)
    kinds = {"not": f"PART/{verb}/advmod"}
    modals = " ".join(f"{word}/{kinds.get(word, f'AUX/{verb}/aux')}" for word in modal)
    words = f"The/DET/2/det {party}/NOUN/{verb}/nsubj {modals} pay/VERB/0/root fees/NOUN/{verb}/obj"
    return tree(f"{words} ./PUNCT/{verb}/punct", f"# sent_id = {'-'.join([party, *modal])}")


def deontic(name, trigger=(3,)):
    return Frame(name, trigger, (Element("Action", (trigger[-1] + 1,)), Element("Party", (2,))))


def framed_norms():
    return [
        with_frames(norm(party, *modal), [deontic(name, trigger)])
        for party in PARTIES
        for name, modal, trigger in [
            ("Obligation", ["shall"], (3,)),
            ("Permission", ["may"], (3,)),
            ("Prohibition", ["shall", "not"], (3, 4)),
        ]
    ]


def _block(sent_id, text, *rows):
    lines = ["\t".join(row.split()) for row in rows]
    return "\n".join([f"# sent_id = {sent_id}", f"# text = {text}", *lines, "\n"])


# The first sentence comes again at the end, for a frame whose trigger stands earlier.
CONLL2009 = (
    _block(
        "a",
        "Must allow it.",
        "1 Must must AUX _ _ 2 aux _ _ _ _",
        "2 allow allow VERB _ _ 0 root _ Y Grant_permission _",
        "3 it it PRON _ _ 2 obj _ _ _ Action",
        "4 . . PUNCT _ _ 2 punct _ _ _ _",
    )
    + _block("b", "Yes", "1 Yes yes INTJ _ _ 0 root _ _ _ _")
    + _block(
        "a",
        "Must allow it.",
        "1 Must must AUX _ _ 2 aux _ Y Being_obligated _",
        "2 allow allow VERB _ _ 0 root _ _ _ Duty",
        "3 it it PRON _ _ 2 obj _ _ _ _",
        "4 . . PUNCT _ _ 2 punct _ _ _ _",
    )
)

SALSA = """<?xml version="1.0" encoding="ISO-8859-1"?>
<corpus corpusname="trial" target="">
<head><frames xmlns="http://www.clt-st.de/framenet/frame-database">
  <frame name="Being_obligated">
    <element name="Responsible_party" optional="false"/><element name="Place" optional="true"/>
  </frame>
</frames></head>
<body><s id="s7">
  <graph root="s7_501">
    <terminals>
      <t id="s7_1" word="Die" pos="ART" morph="--"/><t id="s7_2" word="Bürger" pos="NN"/>
      <t id="s7_3" word="müssen" lemma="müssen" pos="VMFIN"/>
      <t id="s7_4" word="zahlen" pos="VVINF"/>
    </terminals>
    <nonterminals>
      <nt id="s7_500" cat="NP"><edge label="NK" idref="s7_1"/><edge label="NK" idref="s7_2"/></nt>
      <nt id="s7_501" cat="S">
        <edge label="SB" idref="s7_500"/><edge label="HD" idref="s7_3"/>
        <edge label="OC" idref="s7_4"/>
      </nt>
    </nonterminals>
  </graph>
  <sem><frames><frame name="Being_obligated" id="s7_f1">
    <target><fenode idref="s7_3"/></target>
    <fe name="Responsible_party" id="s7_f1_e1"><fenode idref="s7_500"/><flag name="Metaphor"/></fe>
    <fe name="Duty" id="s7_f1_e2"><fenode idref="s7_4"/></fe>
  </frame></frames></sem>
</s></body></corpus>
""".encode("latin-1")

FRAMENET = b"""<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<?xml-stylesheet type="text/xsl" href="frame.xsl"?>
<frame name="Being_obligated" ID="1" xmlns="http://framenet.icsi.berkeley.edu">
  <definition>&lt;def-root&gt;A &lt;fen&gt;Duty&lt;/fen&gt; binds.
    &lt;ex&gt;An example.&lt;/ex&gt;&lt;/def-root&gt;</definition>
  <FE coreType="Core" name="Duty" ID="2">
    <definition>&lt;def-root&gt;It.&lt;/def-root&gt;</definition></FE>
  <FE coreType="Peripheral" name="Time" ID="3"><definition/></FE>
  <frameRelation type="Inherits from"><relatedFrame ID="9">State</relatedFrame></frameRelation>
  <lexUnit POS="V" name="must.v" ID="4"><definition>Be bound.</definition></lexUnit>
</frame>
"""
