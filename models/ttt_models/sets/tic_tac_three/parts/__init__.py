"""One module for each part: a function from its sizes to a CadQuery solid, standing on z = 0 as it prints."""
