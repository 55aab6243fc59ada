"""The numbers that tune teaching. All were chosen by judgement; the teaching benchmark measures them as a whole."""

# Learning
VARIATIONS = 12  # other crops imagined of each lesson
MOST_SIDES, SIDES_EACH = 120, 2  # the newest sides of one terrain, which bounds the time; sides for each new template
KNOWN_MISFIT = 1.3  # spreads: a side this near to a template is one of its kind

# Laying a typed board over a photo
MAX_SHIFT = 2  # cells by which the photo's first row and column may differ from the board's
SURE_PRESENCE, SURE_SIDE = 0.9, 0.995  # chances from which a tile, or a side, contradicts the board
WASHED_OUT = 0.35  # a tile's black over its white, beyond which it cannot
FAMILIAR = 0.1  # share of strange sides, beyond which the built-in templates cannot
PEERS, NEARER = 3, 0.55  # a side is mistyped if this many of another terrain lie within this share of the distance
