"""Why a picture cannot survive in two levels, and what would."""

BLANK = "it is blank, or its marks are too faint. Draw in dark felt pen on plain paper"
FEATURELESS = "its colours shade into each other, and would print as a blank shape. Use a picture with clear edges"
TOO_FINE = "its lettering or detail is too small to read at this size. Crop it to one bold shape, or a few letters"
NOT_A_DRAWING = (
    "it looks like a photograph of a person or a scene, which two levels cannot show. "
    "Photograph a drawing in felt pen on plain paper, with paper showing all round it"
)
