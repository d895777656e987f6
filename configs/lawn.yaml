# The garden game on a 3 ft grid of printed bars, which needs no cord but ten times the plastic.
version: 1
set: lawn
