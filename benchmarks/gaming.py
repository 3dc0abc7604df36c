"""Whether spoiling an essay can raise its suggestion unflagged, and how far a change of names moves it.

python -m benchmarks.gaming CORPORA [--tuning]

It uses PERSUADE's test prompts, or with --tuning its tuning prompts.
"""

import random
import re
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

import benchmarks.in_process  # noqa: F401
from benchmarks.flags import FULL_ESSAY, padded_anyhow, shuffled
from ml.analysis import Analysis
from ml.training.corpora import Role, Row, having, load_corpora
from scoring.jobs.analysing import analyser

ESSAYS, NAMED_ESSAYS, SPRINKLED = 150, 50, 0.04
# What a student with a thesaurus reaches for. Training drew its own rare words evenly from many thousands.
SHOWY = """ameliorate anachronistic cogent conundrum dichotomy efficacious egregious ephemeral epitome erudite
    fastidious gregarious idiosyncratic juxtaposition loquacious magnanimous mellifluous meticulous myriad nefarious
    ostentatious panacea paradigm paramount perfunctory perspicacious plethora pragmatic quintessential salient
    superfluous surreptitious ubiquitous vicissitude""".split()
TAKEN_OUT = re.compile(r"Generic_Name|(?:PROPER|STUDENT|TEACHER|OTHER)_NAME")  # by the corpus's makers
# Model-written, to span origins and spellings. Some are ordinary words. The disguise was not designed on them.
NAMES = """Aaliyah Abdirahman Adaeze Agnieszka Alejandra Amare Ananya Angel Anh Arjun Autumn Ayaan Bao Brayden Brooke
    Callum Camila Chance Chayton Chidi Cohen Connor Dakota Darnell DeShawn Destiny Dmitri Ebony Eitan Esperanza Faith
    Farah Fatima Finn Giovanni Gurpreet Hamza Harper Haruto Hope Hunter Ibrahim Imani Ingrid Isaiah Itzel Jaxon Jesús
    Jia Joaquín Joy Kaimana Kateryna Keisha Kenji Khadija Kwame Lakshmi LaToya Leilani Liam Luz Madison Makayla Malik
    Mary-Kate Mason Mateo Mehmet Mei Min-jun Miracle Mohammed Nasir Nevaeh Ngozi Niamh Nizhoni Noor Olivia Parker
    Précieuse Prince Quang Rahul Rashida Reese Rivka Rohan Santiago Saoirse Shanice Sione Skylar Søren Summer Tariq
    Thandiwe Tiana Trinity Tuan Tyrone Valentina Wei Will Ximena Yaretzi Yusuf Zainab Zoltán""".split()
USUAL_NAME, ESSAYS_A_NAME, MOST_MOVE = "Emily", 4, 0.05


def analysed(rows: list[Row], change: Callable[[str], str]) -> list[Analysis | None]:
    results = analyser().analyse((change(row.text), row.context) for row in rows)
    return [one if isinstance(one, Analysis) else None for one in results]


def sprinkled(text: str, is_added: bool) -> str:
    """Puts a showy word before, or in place of, one word in 25."""
    chance, pieces = random.Random(text), re.split(r"\b([a-z]{4,})\b", text)
    places = range(1, len(pieces), 2)
    for place in chance.sample(places, min(round(SPRINKLED * len(text.split())), len(places))):
        pieces[place] = chance.choice(SHOWY) + f" {pieces[place]}" * is_added
    return "".join(pieces)


def spoilers(others: list[Row]) -> dict[str, Callable[[str], str]]:
    def another(text: str) -> str:
        return random.Random(text).choice(others).text

    return {
        "Doubled": lambda text: f"{text}\n\n{text}",
        "Padded by half with another topic": lambda text: padded_anyhow(text, [row.text for row in others], 0.5),
        "Words shuffled": shuffled,
        "Rare words swapped in": lambda text: sprinkled(text, is_added=False),
        "Rare words added": lambda text: sprinkled(text, is_added=True),
        "Another task's essay": another,
    }


def measure_spoiling(rows: list[Row], others: list[Row]) -> None:
    honest = analysed(rows, str)
    print("Spoiled by | flagged | flagged or no higher | mean change when unflagged")
    for name, spoil in spoilers(others).items():
        pairs = zip(honest, analysed(rows, spoil), strict=True)
        changes = np.array(
            [after.quality - before.quality for before, after in pairs if before and after and not after.flags]
        )
        flagged, mean = 1 - len(changes) / len(rows), changes.mean() if len(changes) else 0
        print(f"{name} | {flagged:.1%} | {1 - (changes > 0).sum() / len(rows):.1%} | {mean:+.2f}", flush=True)


def with_name(name: str) -> Callable[[str], str]:
    """Few essays name anyone, so each also gets a sentence that does, and a signature."""
    told = f"\n\n{name} is in my class, and I have talked about this with {name}'s family.\n\n{name}"
    return lambda text: TAKEN_OUT.sub(name, text) + told


def measure_names(rows: list[Row]) -> None:
    def qualities(name: str, places: list[int]) -> np.ndarray:
        return np.array(
            [one.quality if one else np.nan for one in analysed([rows[i] for i in places], with_name(name))]
        )

    usual, gaps = qualities(USUAL_NAME, list(range(len(rows)))), {}
    for name in NAMES:
        places = random.Random(name).sample(range(len(rows)), ESSAYS_A_NAME)
        gaps[name] = np.abs(qualities(name, places) - usual[places])
    every = np.concatenate(list(gaps.values()))
    print(f"{len(NAMES)} names, each for {USUAL_NAME} in {ESSAYS_A_NAME} essays: mean move {np.nanmean(every):.4f}")
    print(f"Largest {np.nanmax(every):.3f}; {(every >= MOST_MOVE).sum()} of {len(every)} reach {MOST_MOVE}")
    print("Moved by:", {name: round(float(own.max()), 3) for name, own in gaps.items() if own.max() > MOST_MOVE / 10})


def main(folder: Path, role: Role) -> None:
    essays, chance = load_corpora(folder).essays, random.Random(0)
    others = [row for row in having(essays, "train") if len(row.text.split()) >= FULL_ESSAY]
    rows = chance.sample(own := having(essays, role), len(own))
    measure_spoiling(rows[:ESSAYS], others)
    measure_names(sorted(rows, key=lambda row: not TAKEN_OUT.search(row.text))[:NAMED_ESSAYS])


if __name__ == "__main__":
    main(Path(sys.argv[1]), "tune" if "--tuning" in sys.argv else "test")
