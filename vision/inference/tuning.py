"""The numbers that tune inference. "Off" and "Judged" are as in the grid's tuning.py."""

# The posterior. A face's weight is against 1 for a face that the base box holds once.
PROPAGATION_ROUNDS = 2  # of messages between neighbours. Off: composed loses 5 certain scores.
MISPLACED = 0.04  # odds that a tile is misplaced. Off: changes 3 photos of composed and traps.
CLASH = 0.02  # chance that a seam's two sides have nothing to do with each other. Judged.
NOT_IN_BOX = 0.03  # weight of a face that the box lacks. Off: composed and traps lose 2 certain scores.
MIRRORED = 0.4  # weight of the mirror image of one that it holds. Judged: the list is second-hand, and editions differ.
MAX_FACE_WEIGHT = 2.5  # weight of its commonest faces. Off: changes 3 photos of composed and traps.
NO_EXPANSION, CLEAR_POND_GAIN = 0.02, 3.0  # a pond's weight; its gain for each clear one. Off: changes 3 traps.
CLEAR_SIDE = 0.97  # likelihood from which a side can confirm another. Judged.
ANSWER_WEIGHT, ANSWER_FLOOR = 2000, 0.05  # odds ratio and least likelihood of an answer; a stray can object. Judged.
OUTLIER_SIDE, OUTLIER_PHOTO = 0.85, 0.5  # factors of a tile's confidence. Judged, by the accuracy benchmark's bands.

# Several photos. All judged.
SURE_TILE, GONE_TILE = 0.9, 0.1  # presence from which a photo is sure of a tile; that of one where another sees none
RIVAL_CLARITY, RIVAL_SHARE = 0.7, 0.2  # share of the best photo's clarity from which another may object; its weight
SLIVER = 0.65  # tiles from a tile's middle: a photo that shows this far has seen what lies beside it

# Doubts
PLAUSIBLE = 0.004  # chance below which an alternative is not worth a question. Judged.
JOINED = 0.3  # chance that opposite sides of an unknown face are joined. Judged: the only guard, as sides cannot tell.
FOLLOWER = 0.05  # share of a face's chance at which a neighbour changes too. Judged: guards against two misread sides.
MAX_COMBINED = 24  # alternatives tried in twos and threes. Judged: guards against doubts that only matter together.
MAX_FACES, MAX_GROUPS, MAX_ALTERNATIVES = 6, 12, 200  # scored: for a tile; clusters; in all. Bound the time.
WINNER_STAKE = 30  # points that a change of winner counts for, in the order of questions. Judged.
