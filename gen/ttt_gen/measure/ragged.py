"""Arrays made of runs of different lengths, such as the samples of each triangle or the pixels of each row."""

import numpy as np


def places(lengths: np.ndarray) -> np.ndarray:
    """Each element's place in its run."""
    return np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)


def owners(lengths: np.ndarray) -> np.ndarray:
    """Each element's run."""
    return np.repeat(np.arange(len(lengths)), lengths)
