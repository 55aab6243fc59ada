"""The numbers that tune the grid. Lengths are in tiles and odds are log-odds, unless a line says otherwise.

"Off" is what `python -m benchmarks.tuning ablate` finds without one. "Judged" means chosen by eye, and not measured.
"""

# Searching the photo. Crispness runs from 0 to 1; a lattice's weight is about its number of crisp tiles.
SEARCH_SIZES = ((512, 256, 128, 64), (960,))  # pixels, long side; the last is for tiny tiles. Judged; no set needs it.
MAX_GAIN = 2.5  # times that a dim picture is brightened. Off: changes some questions, and no exact board.
MIN_PEAK = 0.25  # height of a tile's peak in the centre map. Judged.
MAX_VIEWS, MAX_SEEDS, MIN_SEED = 3, 8, 0.55  # views; lattices; a seed's share of the best crispness. Bound the time.
MIN_WEIGHT, RIVAL_WEIGHT = 0.05, 0.25  # weight worth a view; then as a share of a good view's. Bound the time.
SAME_LATTICE, SAME_AREA = 0.6, 0.25  # share of cells in common, and by which their areas may differ. Judged.
CRISP, FEW_TILES = 0.45, 4  # the crispness and tiles that end the search. Judged: a real layout has about 0.6.
MIN_CRISPNESS = 0.27  # crispness below which a view shows no tiles. Off: 1 of 12 bare cloths and floors gives a grid.
CRISPNESS_POWER = 3  # of a view's crispness, against its layout's width. Off: fresh loses a certain score.

# Growing a lattice, and rectifying it
MAX_OFFSET = 0.28  # from a tile's centre to its cell's. Measured: real ones reach 0.17.
MAX_MISSHAPE = 0.2  # from its corners to the cell's, on average. Off: 1 more question on fresh.
CORNER_WEIGHT = 0.2  # against a centre's, which the network places better. Judged; one row of centres fixes no lattice.
PERSPECTIVE_RIDGE = 0.05  # the fit's pull towards no perspective. Off: real loses 1 exact board.
MARGIN, MIN_ROOM = 2, 1.3  # of table around the tiles in a view: sought, and needed for the cells beside them. Judged.
WIDEST, MAX_PASSES, SETTLED = 44, 8, 0.9  # a view's width; views; share of cells that stay put. Bound the time.
KEPT_WEIGHT = 0.8  # share of the last pass's weight that the next must keep. Judged. Off: fresh gains 2 certain scores.
ANCHOR_OFFSET, ANCHOR_LOG_AREA = 0.4, 0.5  # how far a tile's place and log area may be from the players' one. Judged.

# Measuring cells. Colours are logs of lightness and of two ratios of channels.
SNAP_REACH = 0.45  # from where its neighbours put a tile to its detection. Judged: under half a tile.
DRIFT_REACH, DRIFT_PRIOR = 0.9, 0.05  # over which tiles drift together; the weight of no drift. Judged.
DRIFT_OFFSET = 0.3  # within which a tile draws its neighbours along. Judged. Off: fresh gains a certain score.
MIN_TWIST_PEAK = 0.3  # peak from which a tile's own angle is used. Off: more questions on real and on the reprint.
FULL_PEAK = 0.85  # peak that is surely a tile. Judged.
MAX_NETWORK_ODDS = 7  # so that sides can overturn it. Changes no set, but guards against an overconfident network.
DOUBTFUL_ODDS = 5  # within which the view is run again upside down. Off: traps/figures loses 1 exact board.
MIN_CANDIDATE_ODDS = -7  # from which a cell's sides are matched. Guards against a missed tile; costs questions.
MIN_CUT_ODDS = -5  # the same at the photo's edge, where a missing centre does not lower the odds. Judged.
COLOUR_ODDS = (-6, 3)  # that the photo's own colours give. At -3, holes raise questions: composed loses 7 certain.
COLOUR_BINS, SURELY_TILE, SURELY_TABLE = (10, 36, 36), 0.8, 0.1  # bins; the area map's values that fill them. Judged.
COLOUR_LEAKS = (0.25, 0.12, 0.12)  # shares given to the next bins. Judged. Off: traps/burnt gains 1 exact grid.
COVERED_TILE, COVERED_TABLE = 0.15, 0.35  # covered share of a tile, or of an empty cell, that is warned of. Judged.
HIDING_COVER = 0.12  # covered share that may hide a tile. Judged: the guard for a hand of the table's colour.
HIDING_COLOURS = 0.5  # share unlike the table that may hide one. Off: 1 more silently wrong in traps/soft.
SAME_COLOUR, COLOUR_WEIGHTS = 0.13, (0.25, 1, 1)  # distance in colour; shadows move the lightness most. Judged.
SHADOW, SAME_TINT = 0.9, 0.08  # lightness that a shadow may take away; distance in tint that it may add. Judged.
SHADED_TABLE = 0.1  # share of the table elsewhere of which it must be the shadow. Judged.
ELSEWHERE, RARE_COLOUR = 2.5, 0.01  # beyond a cup's reach; share of the table there that makes a colour usual. Judged.

# Telling the layout from what lies beside it. A tile is askew by 1 at the worst slip or twist.
WORST_SLIP, WORST_TWIST = 0.2, 0.14  # tiles and radians. Measured: about the worst in the real layouts.
MAX_ASKEW, ASKEW_ODDS = 2.2, 6  # askew at even odds; odds lost for each 1 more. Off: changes 1 fresh table.
IN_LINE = 0.8  # askew, for a detached part to belong. Judged: the guard against scoring spare tiles.
LOOSE_ODDS, STRAY_ODDS = -2.0, -9.0  # of a tile left out: asked about if it touches a corner, else never. Judged.
SLIVER_ODDS = -0.5  # from which a strip at the photo's edge is a tile. Measured on cut photos: misses 2%, invents 5%.
SLIVER_AREA, SPILL = 3, 0.3  # weight of the area map beside its colours; the last tile's spill on that map. The same.
APART_REACH = 1.95  # centre to centre, within which tiles out of line are warned of. Judged: under a tile's gap.
APART_CRISPNESS = 0.4  # theirs, as a share of the layout's: the view's edge may cut one. Off: fresh loses 2 certain.

# Loose tiles, laid out to be taught. All judged, on drawn tables: no real photo of them exists here.
LOOSE_CRISPNESS, CONFIRMED_CRISPNESS = 0.35, 0.6  # in the whole photo, and in a view of its own
MAX_LOOSE_TILES = 150  # from each search size. Bounds the time.
LOOSE_AREAS, LOOSE_POWER = 1.7, 6  # ratio of areas that perspective explains; power of crispness in the vote on size
SAME_TILE, ROW_GAP = 0.3, 0.4  # between two detections of one tile; between two rows

# Cells that are lost. Detail is against 1 for the photo's own tiles, and lightness against their white. Measured on
# trap tables with seeds below 1000, against the composed and other games' photos.
SCALES = (0.7, 1.6, 4)  # pixels of blur, between which lie the fine and the coarse detail
BURNT, BURNT_DETAIL = (0.9, 0.14), 0.6  # lightness, saturation; fine detail. Burnt tiles: from 0.94, to 0.11; to 0.54.
MIN_WHITE = 232  # of 255, so that burnt is from 209. The real photo's glared sides reach 206, and show their sheep.
VEILED = (0.6, 0.2)  # lightness of its darkest tenth, and saturation, along the side of a tile that glare runs over
EDGE_STEP, EDGE_SPILL = 16, 0.15  # of 255, by which a tile's edge is darker; share of that beyond it. Glare: from 0.25.
SMOOTH, OUTLINE = 0.25, 0.57  # fine detail: of a patch; just around a thing, 0.66 and up, and around a loss, to 0.49
BLURRED_DETAIL, BLURRED_RATIO = 0.4, 0.7  # fine detail; over the coarse. Forests in deep shade come nearest.
SURELY_BLURRED, MOTTLED = 0.45, 0.13  # fine over coarse; spread of tint. Together: 1 of 6 smooth covers.
LOST_COLOURS = 0.3  # share of an empty cell that is unlike the table

# Following a webcam
DARK_FRAME, FOLLOWED_CRISPNESS = 50, 0.38  # of 255, its lightest part; crispness, a little under a search's. Judged.

# A second layout
SECOND_AREA, SECOND_SIZE = 0.3, 1.5  # the area map's value, over this many of our tiles, that is worth a look. Judged.
SECOND_PITCH, SECOND_PIXELS = 44, 640  # pixels for one of our tiles, so that half-size ones show; and at most in all
SECOND_TILES, SECOND_APART = 5, 0.7  # tiles that make a layout, and their share off ours. Judged: spares lie in fewer.
SECOND_CRISPNESS = 0.4  # of its view. Judged: a lid's small tiles are less crisp than real ones.
