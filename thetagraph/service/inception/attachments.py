"""Suggests a likelier head or relation for the words that the tree audit doubts."""

from thetagraph.api.corpus import Corpus
from thetagraph.audit.trees.results import DraftWord
from thetagraph.errors import LimitError, NoDataError, UsageError
from thetagraph.service.inception.document import Document


def suggest_attachments(document: Document, reference: Corpus) -> list[str]:
    """Gives the cause for each sentence that was skipped."""
    if document.feature.name != "DependencyType":
        raise UsageError("on the Dependency layer, the recommender suggests DependencyType alone")
    reference.train_tree_model()  # or else a corpus without trees would fail sentence by sentence
    skipped = []
    for sentence in document.sentences():
        if not any(word.relation for word in sentence.words):
            continue
        words = [
            DraftWord(word.shown, word.head, word.relation, word.upos, word.xpos, word.feats)
            for word in sentence.words
        ]
        try:
            findings = reference.check_tree(words)
        except (UsageError, LimitError, NoDataError) as error:
            skipped.append(str(error))
            continue
        for finding in findings:
            if not (likelier := finding.likelier_arc()):
                continue
            head, label = likelier
            dependent = sentence.tokens[finding.token - 1]
            document.suggest(
                dependent,
                label,
                1 - finding.score,
                " ".join(finding.evidence),
                corrects=head == finding.head,
                Governor=sentence.tokens[head - 1] if head else dependent,
                Dependent=dependent,
            )
    return skipped
