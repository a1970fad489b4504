"""Linking a corpus to a git repository, commits by others, and syncs."""

import tempfile
from pathlib import Path

from dulwich.objects import Tree
from dulwich.repo import Repo
from hypothesis import strategies as st
from hypothesis.stateful import rule

from annotator.accounts.models import User
from annotator.nlp.publishing.git.clone import Clone
from tests.gold.machine import Machine, at_most, numbers
from tests.gold.trees import column, sentences_in, with_cell

FILE, BRANCH = "linked.conllu", b"refs/heads/main"


class Rules(Machine):
    git_folder = None

    def teardown(self):
        if self.git_folder:
            self.git_folder.cleanup()
        super().teardown()

    def in_git(self, text=None):
        """The file on the branch, after committing `text` if it is given."""
        with Repo(self.git_folder.name) as repo:
            clone, head = Clone(repo), repo.refs.as_dict().get(BRANCH)
            if text is not None:
                repo.object_store.add_object(empty := Tree())
                tree = clone.with_files(empty.id, {FILE: text.encode()})
                repo.refs[BRANCH] = head = clone.commit(tree, [head] if head else [], (), "Edit")
            return clone.treebank_files(head)[FILE].decode()

    def link(self, corpus):
        """The repository starts with the corpus as it is, which is then linked by its name."""
        self.git_folder = tempfile.TemporaryDirectory()
        Repo.init_bare(self.git_folder.name).close()
        self.in_git("".join(each.tree for each in corpus.sentences))
        self.ada.call("PATCH", f"corpora/{corpus.id}/", {"name": Path(FILE).stem})
        User.objects.filter(username="ada").update(is_superuser=True)
        link = self.ada.post(
            f"{self.path}/repository/", {"url": self.git_folder.name, "branch": "main"}
        )
        User.objects.filter(username="ada").update(is_superuser=False)
        self.ada.result(link)

    @at_most(4, "syncs")
    @rule(number=numbers, others_commit=st.booleans())
    def sync_with_git(self, number, others_commit):
        corpus = self.model.corpora[1]
        sentences = corpus.sentences
        is_plain = [not (each.is_double or each.aside == "excluded") for each in sentences]
        # Work from before the link has no base in git, so it could rightly be a conflict.
        can_link = all(is_plain) and not any(each.work for each in sentences)
        if corpus.deleted or not (self.git_folder or can_link):
            return
        self.count("syncs")
        if not self.git_folder:
            self.link(corpus)
        blocks = sentences_in(self.in_git())
        sentence = sentences[place := number % len(sentences)]
        if others_commit and is_plain[place] and all(len(each.texts) == 1 for each in sentences):
            tag = f"git{self.counts['syncs']}"
            blocks[place] = with_cell(blocks[place], 0, "xpos", tag)
            self.in_git("".join(blocks))
            for holder in (sentence, *sentence.approvals):
                holder.tree = with_cell(holder.tree, 0, "xpos", tag)
        assert self.ada.result(self.ada.post(f"{self.path}/repository/sync/"))["conflicts"] == 0
        pushed, gold = sentences_in(self.in_git()), [self.model.gold(each) for each in sentences]
        assert set(pushed) <= {*blocks, *gold}, "only gold goes out"
        if all(gold):
            assert pushed == gold
        if all(is_plain):
            assert column("".join(pushed), "form") == column("".join(blocks), "form")
