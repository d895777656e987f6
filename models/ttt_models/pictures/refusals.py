"""Why a picture cannot survive in two levels, and what would."""

BLANK = "it is blank, or its marks are too faint. Go over them in a dark pen, or photograph it in more light"
FEATURELESS = "its colours shade into each other, and would print as a blank shape. Use a picture with clear edges"
TOO_FINE = "its lettering or detail is too small to read at this size. Crop it to one bold shape, or a few letters"
NOT_A_DRAWING = (
    "no bare paper shows round its marks, so it looks like a person or a scene, which two levels cannot show. "
    "Photograph a drawing from close by, with white paper showing all round it"
)
