"""Valid UD sentences with all that can hang on words: enhanced graphs, constructions, mentions."""

from dataclasses import replace

from annotator.nlp.treebank.reading import read_text


def spaced(text):
    """Sentences from lines of `ID FORM UPOS HEAD DEPREL DEPS MISC`. The lemma is the form's."""

    def tabbed(line):
        if not line or line.startswith("#"):
            return line
        node, form, upos, head, deprel, deps, misc = [*line.split(), *"_____"][:7]
        lemma = "_" if "-" in node else form.lower()
        return "\t".join([node, form, lemma, upos, "_", "_", head, deprel, deps, misc])

    trees = read_text("\n".join(tabbed(line.strip()) for line in text.strip().split("\n")))
    return [replace(each, comments=(*each.comments, f"# text = {each.text}")) for each in trees]


LIKE_EWT = spaced("""
    # newdoc id = web
    # newpar id = web-p1
    # sent_id = web-1
    1 Tenants NOUN 2 nsubj 2:nsubj|4:nsubj:xsubj|6:nsubj:xsubj
    2 want VERB 0 root 0:root
    3 to PART 4 mark 4:mark
    4 paint VERB 2 xcomp 2:xcomp
    5 and CCONJ 6 cc 6:cc
    6 cook VERB 4 conj 2:xcomp|4:conj:and
    7 in ADP 8 case 8:case
    8 peace NOUN 6 obl 6:obl:in SpaceAfter=No
    9 . PUNCT 2 punct 2:punct

    # sent_id = web-2
    1 Rules NOUN 5 nsubj 3:nsubj|5:nsubj|7:nsubj
    2 that PRON 3 nsubj 1:ref
    3 bind VERB 1 acl:relcl 1:acl:relcl Cxn=rc-that-nsubj
    4 owners NOUN 3 obj 3:obj
    5 exist VERB 0 root 0:root
    6 but CCONJ 7 cc 7:cc
    7 fail VERB 5 conj 5:conj:but SpaceAfter=No
    8 . PUNCT 5 punct 5:punct

    # newpar id = web-p2
    # sent_id = web-3
    1 Ann PROPN 2 nsubj 2:nsubj
    2 pays VERB 0 root 0:root
    3 rent NOUN 2 obj 2:obj
    4 and CCONJ 5 cc 5.1:cc
    5 Bo PROPN 2 conj 5.1:nsubj
    5.1 pays VERB _ _ 2:conj:and CopyOf=2
    6 fees NOUN 5 orphan 5.1:obj SpaceAfter=No
    7 . PUNCT 2 punct 2:punct

    # sent_id = web-4
    1 If SCONJ 3 mark 3:mark
    2 pipes NOUN 3 nsubj 3:nsubj
    3 leak VERB 7 advcl 7:advcl:if CxnElt=7:Conditional.Protasis
    4 guests NOUN 7 nsubj 7:nsubj
    5-6 cannot
    5 can AUX 7 aux 7:aux
    6 not PART 7 advmod 7:advmod
    7 stay VERB 0 root 0:root Cxn=Conditional|CxnElt=7:Conditional.Apodosis
    8 for ADP 9 case 9:case
    9 weeks NOUN 7 obl 7:obl:for
    10 or CCONJ 11 cc 11:cc
    11 months NOUN 9 conj 7:obl:for|9:conj:or
""")

LIKE_GUM = spaced("""
    # newdoc id = tale
    # global.Entity = eid-etype-head-other
    # meta::title = The lease
    # newpar
    # newpar_block = p (2 s)
    # sent_id = tale-1
    # speaker = Ann
    # parallel_id = tales/1
    1 Old ADJ 2 amod 2:amod Discourse=joint:1->2|Entity=(e1-person-2|XML=<q>
    2 owners NOUN 6 nsubj 6:nsubj
    3 of ADP 5 case 5:case
    4 town NOUN 5 compound 5:compound Entity=(e2-place-2(e3-place-1)
    5 houses NOUN 2 nmod 2:nmod:of Entity=e2)e1)
    6 sell VERB 0 root 0:root
    7 roof NOUN 8 compound 8:compound Bridge=e2<e4|Entity=(e4-object-2
    8 tiles NOUN 6 obj 6:obj Entity=e4)|SpaceAfter=No
    9 . PUNCT 6 punct 6:punct XML=</q>

    # sent_id = tale-2
    # speaker = Bo
    # parallel_id = tales/2
    0.1 owners NOUN _ _ 1:nsubj Entity=(e1-person-1)
    1 Gave VERB 0 root 0:root
    2 young ADJ 3 amod 3:amod Entity=(e5-person-2
    3 tenants NOUN 1 iobj 1:iobj Entity=e5)
    4 letters NOUN 1 obj 1:obj Entity=(e6[1/2]-object-1)
    5 today NOUN 1 obl:unmarked 1:obl:unmarked Entity=(e7-time-1)
    6 about ADP 7 case 7:case Entity=(e6[2/2]-object-1
    7 rent NOUN 4 nmod 4:nmod:about Entity=(e8-abstract-1)e6[2/2])

    # newpar
    # sent_id = tale-3
    1 Such ADJ 2 amod 2:amod Entity=(e9-person-2|SplitAnte=e1<e9,e5<e9
    2 people NOUN 3 nsubj 3:nsubj Entity=e9)
    3 quarrel VERB 0 root 0:root
""")
