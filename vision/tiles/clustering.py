"""Clusters what looks alike, so that one answer settles many tiles."""

import numpy as np

from moutons.vision.arrays import Distances, Values


def cluster(distances: Distances, limit: float) -> Values:
    """Each item's cluster, by average linkage: clusters merge while their mean distance is under `limit`."""
    count = len(distances)
    labels, sizes = np.arange(count), np.ones(count)
    between = np.where(np.eye(count, dtype=bool), np.inf, distances)
    while count > 1 and between.min() < limit:
        kept, merged = sorted(divmod(int(between.argmin()), count))
        mean = (sizes[kept] * between[kept] + sizes[merged] * between[merged]) / (sizes[kept] + sizes[merged])
        between[kept] = between[:, kept] = mean
        between[merged] = between[:, merged] = np.inf
        sizes[kept] += sizes[merged]
        labels[labels == merged] = kept
    return labels
