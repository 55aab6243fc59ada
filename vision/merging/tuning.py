"""The numbers that tune merging. Likeness is a correlation; a fit sums likeness less chance over the overlap."""

BLURS = (1.5, 10)  # pixels of a crop, between which lies the detail that is compared. Judged.
CHANCE = 0.35  # likeness that counts for nothing. One tile in two photos has about 0.8, and two tiles about 0.1.
GONE = 0.35  # taken from the fit for each of the table's tiles where the newer photo sees none. Judged.
MIN_FIT, MIN_ALIKE, ALIKE = 1.1, 3, 0.55  # the least fit; the least tiles that are alike; their likeness. Judged.
ALIKE_SHARE = 0.5  # of the overlap that must be alike. Judged.
RIVAL_FIT = 0.6  # share of the best fit from which another place is as possible. Judged.

# A change. Both photos must show the tile clearly.
OTHER_TILE, OTHER_SIDES = 0.2, 0.6  # likeness below which it is another tile; the same if a side differs too. Judged.
OTHER_FIGURE = 0.89  # correlation below which it is another. On drawn ones: others to 0.85, the same mostly 0.9.
PLAIN_TILE = 2.5  # Lab units of detail, below which a tile is too plain to compare. Judged.
FAIR_CLARITY = 0.55  # share of the other photo's clarity, below which a difference is blamed on the photo. Judged.

# A sweep. Distances are shares of the frame's shorter side.
LOOKS, GLANCE_SIDE = 15, 640  # frames looked at each second; pixels, long side, at which they are. Bound the time.
STEP, LONGEST_STEP = 0.1, 1.5  # travel, or else seconds, of which the sharpest frame is kept as a still. Judged.
STRIDE, MAX_STILLS = 3, 120  # stills of which the sharpest is read first; stills in all. Bound time and memory.
MAX_FRAMES = 40  # read from one video. Bounds the time and the memory.
NEEDED_CLARITY = 0.75  # share of a frame's clarity that others must reach on each of its tiles, for it to go. Judged.
