"""The numbers that tune what is observed of tiles. "Off" and "Judged" are as in the grid's tuning.py.

A misfit is a side's squared distance to its nearest template, over that template's spread: about 1 for a usual side.
"""

# Light and crops
BLACK_AND_WHITE = (0.02, 0.985)  # quantiles of a crop, so that specks do not count. Judged.
LAMP_REACH, SHADOW_REACH, TRUST_POWER = 4.0, 1.2, 3  # tiles, tiles; power of contrast in a tile's weight. Judged.
DARK_TILE = 0.55  # median over white, below which it weighs less. Off: real loses 1 exact board and 3 certain.
MIN_WHITE = 0.8  # share of the neighbours' white: a forest has none of its own. Off: covered loses 1 exact grid.
MIN_CONTRAST = 0.25  # share of the white. Off: 2 more questions on covered, and a flat crop could divide by 0.
POOR_MISFIT, MAX_SLID = 1.7, 8  # times the photo's median; crops slid. Off: real loses 1 exact board.
BETTER_MISFIT = 0.88  # share of its misfits that a slid crop may keep. Off: one certain score is lost, and one gained.
LOOSE_SCALES = (1.0, 0.97, 0.94, 0.91, 0.88)  # sizes tried for loose tiles, whose gaps pass for tile. Judged.

# Sides
LIKELIHOOD_POWER = 12  # of the distance; a bell curve would be far too sure. At 8, composed loses 7 certain scores.
UNUSUAL_MISFIT, CLEAR_SIDE = 1.5, 0.97  # outlier from there, unless this likely. Off: 1 more silently wrong in water.
OUTLIER_MISFIT = 2.0  # scaled down if the whole photo fits poorly. Measured: it adds no side on composed/ordinary.
SUSPECT_SIDES, SUSPECT_MISFIT = 3, 1.0  # such sides that put their terrain in doubt; its sides are outliers from there
LACKING_MISFIT, LACKING_FACES = 1.15, 2  # the same for the worst side of a face that the box lacks; such faces. Judged.
FOREIGN_MISFIT = 2.6  # always an outlier from there. Judged.
MAX_OUTLIER = 0.2  # likelihood that a side is no template, against 1 for the nearest. Off: fresh loses 1 exact board.
ADAPTATION_ROUNDS, ADAPTATION_PRIOR = 2, 20  # rounds; sides to move a template halfway. Off: traps lose 3 exact boards.
ALIKE_SIDES = 1.3  # squared distance between the signatures of one cluster. Judged.
UNPROVEN_DISTANCE = 0.5  # scales it near one unproven template. Off: 3 more questions in traps/water.
MIN_CLUSTER = 2  # outliers that are worth a question. At 1: 12 more questions on composed and traps.
MAYBE_POND = 0.05  # likelihood of pond that puts a forest in doubt. Off: traps/water loses a question.

# Editions. A tile's cost is the mean logarithm of its misfits. Judged, on recoloured tables.
POOR_TILE = 1.15  # misfit from which a tile may be of another edition. The built-in one's are about 0.8.
EDITION_PROBES, EDITION_EVIDENCE = 8, 0.3  # tiles tried first; the cost that an edition must save on them in all
CHANCE_GAIN = 0.08  # cost that a wrong edition may save on any tile, and that does not count
EDITION_POWER, EDITION_ROUNDS = 24, 3  # log-odds for each unit of cost; rounds of weighing the editions' shares
STRAY_TILES = 0.5  # tiles that each edition is granted, whatever the others show
AUGMENTED_POND = 1.8  # factor of the distance to a built-in pond

# Presence: the log-odds of a tile are the weighted sum of `presence_features`
PRESENCE_WEIGHTS = (1, 4, 6, 1, 0)  # Judged. Those of `benchmarks.tuning fit` do worse on tables left out of it.
GOOD_FIT, MIN_FIT, MAX_FIT = 1.6, -1.5, 0.75  # times the usual misfit, where the fit is 0; the fit's range. Judged.
MIN_USUAL_MISFIT = 0.8  # floor of the photo's median misfit. Off: changes 2 traps.
USUAL_CLARITY, SEAM_RATIOS = 0.85, (0.15, 4.15)  # likelihood; odds ratios of a clash and of an agreement. Judged.
MIN_SEAM_ODDS = -3  # log-odds, so that a misplaced tile stays a tile. Judged; composed and traps do not need it.
MIN_GLARED_ODDS = -3  # log-odds from the sides of a glared tile. Off: traps/burnt loses 2 exact grids.
HIDDEN_TILE = 0.1  # chance of a tile under a cover. Judged: the guard that has a hidden cell asked about.
LOST_FLOOR = 0.3  # added to each terrain's likelihood on a lost side. Judged.

# Taught pictures. Judged on our own drawings, where the teaching benchmark finds no character or count wrong.
LAB_WEIGHTS = (1, 2, 2)  # colour survives a change of light better than lightness
SAME_FIGURE, CLEAR_LEAD, SAME_FACE = 0.9, 0.08, 0.8  # correlations: of a figure, over the other figure, of a face
SAME_DETAILS = 24  # Lab units. Measured: one small fish more, well blurred, makes 28.
CLEAR_FACE, MAX_COMPARED = 0.99, 3  # likelihood that needs no picture; pictures compared in detail. Bound the time.
MAYBE_CHARACTER = 0.1  # likelihood of all forest or all pond, against 1 for the likeliest face
PICTURE_WEIGHT = 30  # odds ratio for a recognised picture's sides: a wrong lesson must not outweigh a clear side

# Flaws of the photo
MIN_COLOUR = 8  # of 255, between channels. Judged: compression leaves a little in a grey photo.
BLANK = 30  # of 255, from a photo's darkest hundredth to its lightest. Judged: a covered lens leaves only noise.
GLARE = 0.45  # a tile's black over its white. Judged.
SHARPNESS, PIXELS = (0.27, 0.18), (32, 18)  # step over contrast; pixels a tile. Judged: warned of, and then serious.
CLEAREST = (0.4, 72)  # the same two, beyond which one photo of a tile is no clearer than another. Judged.
OUTLIER_SIDES, OUTLIER_SHARE = 2, 0.18  # sides, plus share of all, that make it unfamiliar. Judged, on other-games.
WATER_SIDES, WATER_SHARE = 8, 0.5  # the same with untaught ponds. Measured: 0.35 at most on ours, 0.86 on a sea game.
CLASHES, CLASH_SHARE = 3, 0.12  # the same for seams that clash. Judged: the guard against inks that pass for others.
FEW_TILES, CRISP_FOR_FEW, CRISP = 12, 0.55, 0.42  # crispness of an unfamiliar game, with fewer tiles or more. Judged.
