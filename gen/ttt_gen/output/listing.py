"""Pictures and a description, ready to paste into a model-sharing site."""

import re

from ttt_gen.cad.modeller import Checked
from ttt_gen.output import pages
from ttt_gen.output.totals import totals
from ttt_gen.pictures import render
from ttt_models.description.guide import Guide

COVER, OTHERS = (1600, 1200), (1200, 900)
MOST_PICTURES = 3  # beyond the cover


def files(guide: Guide, checked: Checked) -> dict[str, bytes]:
    colors, made = checked.design.settings.colors, {}
    views = {"cover": (guide.preview, COVER)}
    for number, view in enumerate(guide.views[:MOST_PICTURES], 2):
        views[f"{number}-{re.sub(r'[^a-z]+', '-', view.title.lower())}"] = (view, OTHERS)
    for name, (view, size) in views.items():
        made[f"{name}.jpg"] = render.jpeg(render.render(view, checked.load, colors, size, backdrop=guide.backdrop))
    words = pages.render(
        "listing.txt", guide=guide, design=checked.design, report=checked.report, estimate=totals(checked)
    )
    return made | {"description.md": words}
