"""The calibration print's files."""

from ttt_gen import about
from ttt_gen.config.load import Resolved
from ttt_gen.errors import UserError
from ttt_gen.progress import Progress
from ttt_gen.workshop import Checked, Workshop
from ttt_models import coupon
from ttt_models.design import Part, bed_faults

FOLDER = "coupon"  # in a release


def stl_name(part: Part) -> str:
    return f"coupon_{part.name}.stl"


def make(resolved: Resolved, workshop: Workshop, progress: Progress) -> tuple[Checked, dict[str, bytes]]:
    design = coupon.design(resolved.settings)
    if faults := bed_faults(design.settings, design.parts, ()):
        raise UserError(f"The coupon's {faults[0].cause}. Correct printer.bed.")
    checked = workshop.check(design, progress)
    from ttt_gen.output import arrange, threemf

    files = {stl_name(part): checked.load(part.name).data for part in design.parts}
    files["coupon.txt"] = "\n".join([f"{design.title}, {about.generator()}", "", *coupon.INSTRUCTIONS, ""]).encode()
    if not threemf.available():
        progress.warn(threemf.MISSING)
        return checked, files
    for plate in arrange.arrange(design, checked.load):
        name = "coupon.3mf" if plate.number == 1 else f"coupon-{plate.number}.3mf"
        files[name] = threemf.write(plate, checked.load, design.title, design.settings.color(plate.color))
    return checked, files
