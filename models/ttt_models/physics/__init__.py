"""The formulas behind every estimate. Designs feed them dimensions; checks feed them measurements."""
