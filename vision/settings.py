"""The numbers that tune a scan. Lengths are in tiles, and odds are log-odds, unless a line says otherwise.

"Off" is what `python -m benchmarks.tuning ablate` finds without one. "Judged" means chosen by eye, and not measured.
Limits on time, and the numbers that the templates were fitted with, stand beside their code.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    plausible: float = 0.004  # chance below which an alternative is not worth a question. Judged.

    # Searching the photo. Crispness runs from 0 to 1, and is about 0.6 for a real layout.
    min_peak: float = 0.25  # height of a tile's peak in the centre map. Judged.
    min_crispness: float = 0.27  # below which a view shows no tiles. Off: 1 of 12 bare cloths and floors gives a grid.
    crisp: float = 0.42  # from which tiles are taken for a game's. Judged.
    very_crisp: float = 0.57  # the same, for a few tiles with nothing else to vouch for them. Judged.
    rival_weight: float = 0.25  # share of a crisp lattice's tiles that another needs, to be looked at. Judged.
    as_crisp: float = 0.85  # share of the layout's that a part needs, to be more of it. Judged.
    few_tiles: int = 5  # below which tiles are spares, and no layout. Judged.
    min_rival: int = 3  # tiles side by side that may be another layout, or a part of ours. Judged.
    other_area: float = 0.3  # the area map's value that is worth a look for a second layout. Judged.
    dark_frame: float = 50  # of 255: a webcam's lightest part, below which it is too dark. Judged.

    # Fitting a lattice
    max_offset: float = 0.3  # from a tile's centre to its cell's. Measured: real ones reach 0.17.
    same_size: float = 0.45  # log of the ratio of two tiles' areas. Judged: the fences' lattice has 0.69.
    same_lattice: float = 0.8  # share of cells in common. Judged.
    corner_weight: float = 0.2  # against a centre's, which the network places better. Judged.
    perspective_ridge: float = 0.05  # the fit's pull towards no perspective. Off: real loses 1 exact board.

    # Linking tiles, and putting back the loose ones. A distance is the mean of the corners'.
    shape_reach: float = 2.5  # over which tiles' sizes and foreshortening are averaged. Judged.
    plain_gap: float = 0.95  # share of its cell below which a tile is cut out smaller. Measured: tidy ones have 0.96.
    tight: float = 0.2  # slack of a seam that is surely one. Measured: about the worst in the real layouts.
    usual_slacks: float = 4  # the same, as a multiple of an untidy layout's median. Judged.
    even_distance: float = 0.32  # at which a loose tile is as likely a spare, but for its sides. Judged.
    reach: float = 1.5  # beyond which it is one. Judged.
    seam_ratios: tuple[float, float] = (0.15, 4.15)  # odds ratios of a clash, and of an agreement. Judged.
    played: float = 16  # the most that a part's own seams multiply its odds of being in the game. Judged.

    # Telling tile, table and what is hidden
    colour_odds: tuple[float, float] = (-6, 3)  # from the photo's own colours. At -3, composed loses 7 certain scores.
    sure_area: float = 0.07  # from 0 or 1: the area map's values that show whose a colour is. Tuned on crowded.
    doubtful_odds: float = 5  # within which the view is run again upside down. Off: traps/figures loses 1 exact board.
    bare_odds: float = -7  # above which a cell's sides are matched. Guards against a missed tile; costs questions.
    hidden: float = 0.4  # the sum of the network's four causes, from which a point is not shown. Judged.
    surely_hidden: float = 0.75  # the same, however much it looks like the table. Judged.
    suspected: float = 0.12  # the same, over a whole side. Measured: from there, a third of sides are misread.
    seam: tuple[float, float] = (6, 2)  # where an app joined two pictures: a step, and its ratio to those near. Judged.
    shown: float = 0.18  # share of a cell that shows table, or a stray tile: one row of its points. Judged.
    partly: float = 0.3  # share of a cell that is tile, or of a side that is hidden, for that to count. Judged.
    look_weights: tuple[float, ...] = (0.25, 1, 1, 0.1)  # of lightness, two tints and grain. Shadows move the first.
    same_look: float = 0.06  # distance in those that even a plain table has. Judged.
    unusual_look: float = 1.2  # strangeness up to which a cell that is beside a cut tile is still table. Judged.
    cover_weights: tuple[float, ...] = (5.67, 1.81, 1.4, 3.81)  # of `Sight.compare`. Fitted: `tuning fit`.
    presence_weights: tuple[float, ...] = (1, 4, 1)  # of `presence_features`. Judged: fitted ones do worse, left out.
    fit_range: tuple[float, float] = (-1.5, 0.75)  # of the second. Off: traps/soft loses 1 exact grid.
    doubtful_tile: float = 0.1  # chance of a tile where none can be seen, and of none where one seems to be. Judged.

    # Straightening a tile that matches poorly. Judged, on knocked tiles.
    straighter: float = 1.1  # how much more its edges must stand out
    move_cost: float = 2  # share that is added to a misfit for each tile's width that it moves

    # What a tile needs, to be under a coloured veil. Judged, on a hand that moved.
    veil_glare: float = 0.08  # more than the photo's median
    veil_tint: tuple[float, float] = (0.7, 0.3)  # without that, and with it. Measured: 1 photo in 200 has the first.
    veil_misfit: float = 1.35  # times the photo's median

    # Sides. A misfit is the squared distance to the nearest template, over that one's spread.
    usual_misfit: float = 0.8  # of a side in the built-in inks. Measured.
    suspect_misfit: float = 1.0  # an outlier from there, if its terrain is in doubt. Judged.
    unusual_misfit: float = 1.5  # the same unless it is clear. Off: 1 more silently wrong in traps/water.
    outlier_misfit: float = 2.0  # scaled to the photo's. At 1.5, composed/hard loses 1 certain score.
    foreign_misfit: float = 2.6  # always an outlier. At 2, composed/hard loses 2 certain scores.
    suspect_sides: int = 3  # outliers that put their terrain in doubt. Judged.
    clear_side: float = 0.97  # likelihood from which a side can vouch for something. Judged.
    faint: float = 0.05  # likelihood that is still worth a thought: of a pond in a forest, or of any answer. Judged.
    max_outlier: float = 0.2  # likelihood that a side is no template. Off: fresh loses 1 exact board.
    adaptation_prior: float = 20  # sides that move a template halfway to the photo. Off: traps lose 3 exact boards.
    alike_sides: float = 1.3  # squared distance between the signatures of one cluster. Judged.
    unproven_distance: float = 0.5  # scales it near one unproven template. Off: 15 more questions on traps.

    # Editions. A tile's cost is the mean logarithm of its misfits. Judged, on recoloured tables.
    poor_tile: float = 1.15  # misfit from which a tile may be of another edition
    edition_evidence: float = 0.3  # cost that an edition must save on a few such tiles in all
    chance_gain: float = 0.08  # cost that a wrong edition may save on any tile, and that does not count
    edition_power: float = 24  # odds for each unit of cost

    # Taught pictures. Judged on our own drawings, where the teaching benchmark finds no character or count wrong.
    same_figure: float = 0.9  # correlation. Measured on drawn ones: two figures reach 0.85.
    clear_lead: float = 0.08  # over the other figure of the pair
    same_face: float = 0.8  # correlation
    same_details: float = 24  # Lab units. Measured: one small fish more, well blurred, makes 28.
    picture_weight: float = 30  # odds ratio for a picture's sides: a wrong lesson must not outweigh a clear side

    # Things in the water. Distances are squared, between signatures; the network makes 1 an even chance of one kind.
    # "Tuned" is on the fish benchmark's boxes with seeds below 1,000, where a looser value miscounts some tiles.
    wet_side: float = 0.6  # share of a side that must be water. Judged.
    wet_weight: float = 20  # odds ratio that this gives a side which matches taught water anyway. Judged.
    murky: float = 0.015  # share of a tile under glare that could hide a fish: about one's size. Judged.
    figure: float = 0.025  # share of a tile that a figure must cover. Judged.
    on_figure: float = 0.3  # chance of a figure, from which a thing may be a part of it. Judged.
    firm_thing: float = 0.35  # peak from which a thing is surely there. Judged.
    faint_fish: tuple[float, float] = (0.55, 0.12)  # a peak, and the share of fish below it that stops counting. Tuned.
    same_thing: float = 1.0  # distance within one look, as the network was trained
    known_thing: float = 0.45  # to a template. Tuned.
    thing_lead: float = 0.4  # by which that must be nearer than any template that says otherwise. Tuned.
    # The guess, with nothing taught. Chosen on those boxes and on photos/boxes.
    fish_shape: float = 2  # the most odds that a thing's shape gives
    fish_commonness: tuple[float, float] = (10, 5)  # odds for its look's share of the things, and against its rival's

    # Flaws of the photo
    glare: float = 0.45  # a tile's black over its white. Judged.
    sharpness: tuple[float, float] = (0.27, 0.18)  # step over contrast that is warned of, and then serious. Judged.
    pixels: tuple[float, float] = (32, 18)  # the same for a tile's width. Judged.
    clearest: tuple[float, float] = (0.4, 72)  # those two, beyond which no photo of a tile is clearer. Judged.
    # Numbers, and shares of all, from which the tiles seem another game's. Judged, on other-games.
    outlier_sides: tuple[float, float] = (2, 0.18)
    water_sides: tuple[float, float] = (8, 0.5)  # with untaught ponds. Measured: 0.35 on ours, and 0.86 on a sea game.
    clashes: tuple[float, float] = (3, 0.12)  # the guard against inks that pass for others

    # Inference
    misplaced: float = 0.02  # odds that a tile does not fit a neighbour. Off: changes 3 photos of composed and traps.
    not_in_box: float = 0.03  # weight of a face that the box is not known to hold. Off: 2 fewer certain scores.
    clear_pond_gain: float = 3  # of that weight for a face with a pond, by each clear one. Off: changes 3 traps.
    answer_weight: float = 2000  # odds ratio of a terrain that was named, so that a stray can object. Judged.
    outlier_side: float = 0.85  # factor of a tile's confidence. Judged, by the accuracy benchmark's bands.
    joined: float = 0.3  # chance that opposite sides of an unknown face are joined. Judged: sides cannot tell.
    follower: float = 0.05  # share of a face's chance at which a neighbour changes too. At 0: 2 fewer certain scores.

    # Several photos. Likeness is a correlation: about 0.8 for one tile in two photos, and 0.1 for two tiles.
    chance_likeness: float = 0.35  # that counts for nothing
    alike: float = 0.55  # from which two pictures are of one tile. Judged.
    other_tile: float = 0.2  # below which they are not, whatever their sides. Judged.
    min_fit: float = 1.1  # likeness less chance, summed over the overlap. Judged.
    rival_fit: float = 0.6  # share of the best fit from which another place is as possible. Judged.
    plain_tile: float = 2.5  # Lab units of detail, below which a tile is too plain to compare. Judged.


DEFAULTS = Settings()
