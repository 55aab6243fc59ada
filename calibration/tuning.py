"""The numbers that tune teaching. All were chosen by judgement; the teaching benchmark measures them as a whole."""

# Learning
VARIATIONS = 12  # augmented copies of each lesson's crop
MAX_SIDES, SIDES_EACH = 120, 2  # the newest sides of one terrain, which bounds the time; sides for each new template
KNOWN_MISFIT = 1.3  # spreads: a side this near to a template is one of its kind
MAX_PLAIN, MAX_FIGURES, MAX_PONDS = 3, 6, 12  # pictures matched of one face: plain, with a character, with a pond
SAME_PICTURE = 0.99  # correlation from which a second picture of a face adds nothing

# Fish
MAX_POND_TILES = 120  # the newest, which bounds the time
FINER_LOOKS, PAIRED_LOOKS = (1, 0.5, 0.25), 8  # shares of the usual distance; the commonest, that may change in pairs
WRONG_COUNTS = 0.08  # share of the tiles, beyond which no fish is counted without a question

# Editions. A tile's cost is the mean logarithm of its misfits.
EDITION_TILES, EDITION_SHARE = 3, 0.2  # poor tiles, and their share of a photo's lessons, that are worth a fit
SECOND_EDITION = 0.9  # misfit that is poor once the photo has shown one edition: the rest may be another, if a near one
EDITION_GAIN = 0.15  # cost that the transform must save on that many tiles
EDITION_WITNESSES, OUTVOTED = 3, 2  # answers that prove an edition; those that outvote one which denies a terrain
SNUG_SHARE = 0.7  # share of an edition's sides that are known, from which one answer fewer proves it
MAX_EDITIONS = 6  # the newest, which bounds the time

# Fitting an edition's transform
HUE_STEPS, SATURATIONS = 12, (1, 1.7)  # the starts: turns of the hues, and gains of colour
FIRST_TILES, BEST_STARTS, FITTED_TILES = 5, 6, 12  # tiles that rank the starts; starts then tried on all; those tiles
FIT_ROUNDS, STIFFNESS = 2, 0.05  # steps, of which more gain nothing; the pull back to the start
STRAY_COST = 0.3  # above that of the tiles that fit best, from which a tile is ignored
DENIED = 1.5  # factor of the distance to a terrain that an answer denies

# Laying a typed board over a photo
MAX_SHIFT = 2  # cells by which the photo's first row and column may differ from the board's
SURE_SIDE = 0.995  # chance from which a side contradicts the board
WASHED_OUT = 0.35  # a tile's black over its white, beyond which it cannot
FAMILIAR = 0.1  # share of outliers, beyond which the built-in templates cannot
PEERS, NEARER = 3, 0.55  # a side is mistyped if this many of another terrain lie within this share of the distance
