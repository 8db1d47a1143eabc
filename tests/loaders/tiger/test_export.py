import io
from collections import Counter

import pytest
from hypothesis import given, settings
from lxml import etree

from tests.conftest import SAMPLES
from tests.loaders.tiger import test_negra
from tests.loaders.tiger.notation import corpus_xml, read
from tests.loaders.tiger.strategies import corpora
from thetagraph.errors import NoDataError
from thetagraph.writers.tiger_xml import write_tiger_xml


def exported(tables):
    stream = io.StringIO()
    write_tiger_xml(tables, stream)
    return stream.getvalue()


def content(element):
    """What an independent parser sees, whatever the layout and the order of secondary edges."""
    children = [child for child in element if isinstance(child.tag, str)]
    secondary = sorted(sorted(child.attrib.items()) for child in children if child.tag == "secedge")
    others = [content(child) for child in children if child.tag != "secedge"]
    return element.tag, dict(element.attrib), (element.text or "").strip(), others, secondary


def parsed(text):
    return etree.fromstring(text.encode())


@settings(max_examples=20)
@given(corpora())
def test_random_corpora_come_back_whole(tmp_path, text):
    tables = read(tmp_path, text)
    assert content(parsed(exported(tables))) == content(parsed(text))
    assert read(tmp_path, exported(tables)) == tables


def test_header_subcorpora_comments_and_unknown_markup_come_back(tmp_path):
    text = (
        corpus_xml("[S Es/PPER:SB taut/VVFIN:HD]")
        .replace("<corpus>", '<corpus id="c" version="2"><head><meta>A &amp; "B"</meta></head>')
        .replace("<body>", '<body><subcorpus name="x"><!-- a <note> -->')
        .replace("<graph ", '<graph discontinuous="false" ')
        .replace("</s>", '<matches><match subgraph="s1_500"/></matches></s></subcorpus><!--end-->')
    )
    again = parsed(exported(read(tmp_path, text)))
    assert content(again) == content(parsed(text))
    assert [comment.text for comment in again.iter(etree.Comment)] == [" a <note> ", "end"]


def test_the_sample_comes_back_from_the_store_with_its_frames(samples):
    stream = io.StringIO()
    samples["sample-tiger"].export(stream, "tiger-xml")
    original = etree.parse(SAMPLES / "sample-tiger" / "sample-tiger.xml").getroot()
    assert content(parsed(stream.getvalue())) == content(original)


def test_many_real_files_come_back_as_subcorpora(pcc, data):
    again = parsed(exported(pcc))
    files = [etree.parse(file) for file in sorted((data / "pcc" / "syntax").glob("*.xml"))]
    assert [part.get("id") for part in again.iter("subcorpus")] == [
        f.getroot().get("id") for f in files
    ]
    assert [*map(content, again.iter("s"))] == [
        content(s) for file in files for s in file.iter("s")
    ]
    assert Counter(c.text for c in again.iter(etree.Comment)) == Counter(
        c.text for file in files for c in file.iter(etree.Comment)
    )


def test_negra_becomes_tiger_xml(tmp_path):
    tables = test_negra.read(tmp_path, test_negra.CLEAN)
    again = read(tmp_path, exported(tables))
    assert again.tokens.drop("source_id").equals(tables.tokens.drop("source_id"))
    assert again.edges.equals(tables.edges)
    assert again.phrases["source_id"].to_list() == ["s7_500", "s7_501", "s7_502"]


def test_what_xml_cannot_hold_is_refused(tmp_path, samples):
    with pytest.raises(NoDataError, match="sentence 7 has a control character"):
        exported(test_negra.read(tmp_path, test_negra.CLEAN.replace("Bären", "a\x07")))
    with pytest.raises(NoDataError, match="this corpus has none"):
        exported(samples["sample-en"].tables())
