"""The numbers that tune inference. "Off" and "Judged" are as in the grid's tuning.py."""

# The posterior. A face's weight is against 1 for a face that the base box holds once.
PROPAGATION_ROUNDS = 2  # of messages between neighbours. Judged.
MISPLACED = 0.04  # odds that a tile is misplaced. Judged.
CLASH = 0.02  # chance that a seam's two sides have nothing to do with each other. Judged.
NOT_IN_BOX = 0.03  # weight of a face that the box lacks. Judged.
MIRRORED = 0.4  # weight of the mirror image of one that it holds. Judged.
MAX_FACE_WEIGHT = 2.5  # weight of its commonest faces. Judged.
NO_EXPANSION, CLEAR_POND_GAIN = 0.02, 3.0  # a pond's weight; its gain for each clear one. Judged.
CLEAR_SIDE = 0.97  # likelihood from which a side is a witness. Judged.
ANSWER_WEIGHT, ANSWER_FLOOR = 2000, 0.05  # odds ratio and least likelihood of an answer; a stray can object. Judged.
STRANGE_SIDE, STRANGE_PHOTO = 0.85, 0.5  # factors of a tile's confidence. Judged, by the accuracy benchmark's bands.

# Doubts
PLAUSIBLE = 0.004  # chance below which an alternative is not worth a question. Judged.
JOINED = 0.3  # chance that opposite sides of an unknown face are joined. Judged.
FOLLOWER = 0.05  # share of a face's chance at which a neighbour changes too. Judged.
MOST_COMBINED = 24  # alternatives tried in twos and threes. Judged.
MOST_FACES, MOST_GROUPS, MOST_ALTERNATIVES = 6, 12, 200  # scored: for a tile; clusters; in all. Bound the time.
WINNER_STAKE = 30  # points that a change of winner counts for, in the order of questions. Judged.
