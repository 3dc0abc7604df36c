"""An evaluation as one web page that needs no other file."""

import json
from pathlib import Path

from django.template import Context, Engine
from plotly.offline import get_plotlyjs

from scoring.management.evaluation.charts import charts
from scoring.management.evaluation.sections import Figures, sections


def as_page(figures: Figures, name: str) -> str:
    drawn = charts(figures)
    parts = [
        (section, [(one["about"], json.dumps(one)) for one in drawn.get(section.key, [])])
        for section in sections(figures)
    ]
    template = Engine(dirs=[str(Path(__file__).parent)]).get_template("page.html")
    return template.render(Context({"name": name, "parts": parts, "plotly": get_plotlyjs()}))
