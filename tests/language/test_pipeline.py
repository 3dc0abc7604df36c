import hashlib
import json
import subprocess
import sys
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.errors import ModelError
from ml.language import pipeline
from ml.language.pipeline import FOLDER, load_pipeline

ARCHIVE = "spacy-model-en_core_web_sm-3.8.0-0.tar.bz2"


@pytest.fixture
def channel(tmp_path, monkeypatch):
    """A conda channel on loopback. Its model is a stub, which is enough to be fetched."""
    noarch = tmp_path / "channel" / "noarch"
    noarch.mkdir(parents=True)
    (tmp_path / "config.cfg").write_text("stub")
    with tarfile.open(noarch / ARCHIVE, "w:bz2") as archive:
        archive.add(tmp_path / "config.cfg", "site-packages/en_core_web_sm/en_core_web_sm-3.8.0/config.cfg")
    record = {"name": "spacy-model-en_core_web_sm", "version": "3.8.0", "build": "0", "build_number": 0}
    record |= {"subdir": "noarch", "depends": [], "sha256": hashlib.sha256((noarch / ARCHIVE).read_bytes()).hexdigest()}
    (noarch / "repodata.json").write_text(json.dumps({"info": {"subdir": "noarch"}, "packages": {ARCHIVE: record}}))

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            server.asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        server.asked, server.noarch = [], noarch
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(pipeline, "CHANNEL", f"http://127.0.0.1:{server.server_port}/channel")
        yield server
        server.shutdown()


def test_it_tags_and_parses(nlp):
    doc = nlp("The dogs barked.")
    assert [(t.tag_, t.dep_, t._.plain_verb) for t in doc[1:3]] == [
        ("NNS", "nsubj", "dogs"),
        ("VBD", "ROOT", "bark"),
    ]
    assert "ner" not in nlp.component_names


@pytest.mark.parametrize("gap", ["\n", "\r\n", " \n\n  ", "\u2028"])
def test_a_line_break_ends_a_sentence(nlp, gap):
    doc = nlp(f"\nWe went to the{gap}dogs barked all night.  It rained.")
    assert [sentence.text.strip() for sentence in doc.sents] == [
        "We went to the",
        "dogs barked all night.",
        "It rained.",
    ]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["the ", "dog", " ran ", ".", ",", '"', "\n", "\n\n", " ", "\xa0"]), max_size=25))
def test_no_sentence_crosses_a_line(nlp, pieces):
    doc = nlp("".join(pieces))
    assert doc.text == "".join(pieces)
    assert not any("\n" in sentence.text.strip() for sentence in doc.sents)


def test_a_named_or_cached_model_needs_no_network(nlp, channel, tmp_path):
    assert load_pipeline(tmp_path / "unused", str(nlp.path)).pipe_names == nlp.pipe_names
    assert pipeline._cached(nlp.path.parent) == nlp.path
    assert channel.asked == []
    assert not (tmp_path / "unused").exists()


def test_a_missing_model_names_the_setting(tmp_path):
    with pytest.raises(ModelError, match="RUBRICATE_SPACY_MODEL"):
        load_pipeline(tmp_path, str(tmp_path / "nowhere"))


def test_two_starts_at_once_fetch_once(channel, tmp_path):
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(pipeline._cached, [tmp_path / "cache"] * 2)
    assert first == second
    assert (first / "config.cfg").read_text() == "stub"
    assert sum(path.endswith(ARCHIVE) for path in channel.asked) == 1


def test_an_interrupted_fetch_starts_again(channel, tmp_path):
    leftover = tmp_path / "cache" / f"{FOLDER}.partial"
    (leftover / "package").mkdir(parents=True)
    (leftover / "package" / "config.cfg").write_text("half")
    assert (pipeline._cached(tmp_path / "cache") / "config.cfg").read_text() == "stub"
    assert not leftover.exists()


def test_a_wrong_checksum_is_refused(channel, tmp_path):
    with tarfile.open(channel.noarch / ARCHIVE, "w:bz2") as archive:
        archive.add(tmp_path / "config.cfg", "other/config.cfg")
    with pytest.raises(ModelError, match="checksum"):
        load_pipeline(tmp_path / "cache")
    assert not (tmp_path / "cache" / FOLDER).exists()


def test_a_failed_fetch_names_the_setting(channel, tmp_path):
    (channel.noarch / "repodata.json").unlink()
    with pytest.raises(ModelError, match="RUBRICATE_SPACY_MODEL"):
        load_pipeline(tmp_path / "cache")


def test_torch_is_not_loaded_but_still_can_be(nlp):
    script = """
import sys
from pathlib import Path
from ml.language.pipeline import load_pipeline
nlp = load_pipeline(Path(sys.argv[1]))
nlp("It works.")
assert "torch" not in sys.modules
import torch
assert torch.ones(2).sum() == 2 and nlp("It works.")[1].tag_ == "VBZ"
"""
    subprocess.run([sys.executable, "-c", script, nlp.path.parent], cwd=Path(__file__).parents[2], check=True)
