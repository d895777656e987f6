# The garden game on a 3 ft grid of printed bars, which needs no cord but twice the plastic.
version: 1
set: lawn
