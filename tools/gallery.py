"""Make the customiser's picture and rough cone of each team, which it shows before CadQuery has made the real ones.

uv run python -m tools.gallery
"""

import trimesh

from ttt_gen.cad.modeller import Modeller
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.measure.body import arrays
from ttt_gen.pictures import encoded, render
from ttt_gen.serve.stand_ins import GALLERY
from ttt_models.description.guide import BACKDROP, View
from ttt_models.description.scene import Piece
from ttt_models.sets.tic_tac_three.teams import COLORS, NAMES

SIZE = (250, 300)  # pixels
ROUGHLY = 0.06  # mm


def main() -> None:
    GALLERY.mkdir(exist_ok=True)
    with Modeller() as modeller:
        for team in NAMES:
            design = resolve(Request("quick", assignments=[f"teams.player1={team}"])).design()
            load = modeller.model(design)
            name = next(part.name for part in design.parts if part.variant_of == "cone2" and "player1" in part.copies)
            view = View(team, (Piece(name, team),), azimuth=0, elevation=14)
            picture = render.render(view, load, {team: COLORS[team]}, SIZE, backdrop=BACKDROP, paints=design.hollows)
            (GALLERY / f"{team}.jpg").write_bytes(encoded.jpeg(picture))
            trimesh.Trimesh(*arrays(load(name).solid.simplify(ROUGHLY))).export(GALLERY / f"{team}.ply")


if __name__ == "__main__":
    main()
