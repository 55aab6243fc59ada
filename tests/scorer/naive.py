"""A second scorer, slow and literal. It shares no code with the real one, and reads the notation itself."""

from itertools import combinations

COLOURS = {"R": "red", "B": "blue", "Y": "yellow", "K": "black"}


def merged(items, linked):
    groups = [{item} for item in items]
    for one, other in combinations(items, 2):
        if linked(one, other):
            touched = [group for group in groups if one in group or other in group]
            groups = [group for group in groups if group not in touched] + [set().union(*touched)]
    return [frozenset(group) for group in groups]


def facing(side):
    row, col, way = side
    return {"N": (row - 1, col, "S"), "E": (row, col + 1, "W"), "S": (row + 1, col, "N"), "W": (row, col - 1, "E")}[way]


def next_to(one, other):
    return one[:2] == other[:2] and (one[2] in "NS") != (other[2] in "NS")


def border(region, other):
    return any(next_to(one, two) for one in region for two in other)


class NaiveScorer:
    def __init__(self, text, setup):
        self.setup, self.rulings = setup, setup.rulings
        self.terrain, self.marks = {}, {}
        for row, line in enumerate(text.splitlines()):
            for col, tile in enumerate(line.split()):
                if tile != ".":
                    letters, *marks = tile.split(":")
                    self.terrain.update({(row, col, way): letter for way, letter in zip("NESW", letters, strict=True)})
                    self.marks[row, col] = dict(mark.partition("=")[::2] for mark in marks)
        self.regions = {
            letter: merged([side for side, its in self.terrain.items() if its == letter], self.joined)
            for letter in "RBYKFP"
        }

    def joined(self, one, other):
        if one[:2] != other[:2]:
            return facing(one) == other
        marks = self.marks[one[:2]]
        if "ponds" in marks and self.terrain[one] == "P":
            return any(one[2] in pond and other[2] in pond for pond in marks["ponds"].split("/"))
        return next_to(one, other) or {one[2], other[2]} == set(marks.get("joined", ""))

    def gaps(self, region):
        return {side for side in region if self.terrain.get(facing(side)) != self.terrain[side]}

    def raided(self, region, raider, guard):
        marks = [self.marks[side[:2]] for side in region]
        protected = any(guard in each and (self.rulings.guards_protect or "first" in each) for each in marks)
        return any(raider in each for each in marks) and not protected

    def cancelled(self, field):
        return any(self.raided(forest, "wolf", "hunter") and border(field, forest) for forest in self.regions["F"])

    def fish_in(self, pond):
        fish = 0
        for cell in {side[:2] for side in pond}:
            on_tile = merged([(*cell, way) for way in "NESW" if self.terrain[(*cell, way)] == "P"], self.joined)
            on_tile.sort(key=lambda sides: min("NESW".index(side[2]) for side in sides))
            counts = self.marks[cell].get("fish", "0").replace("?", "0").split("/")
            fish += sum(int(count) for sides, count in zip(on_tile, counts, strict=False) if sides <= pond)
        return fish

    def fish_for(self, field):
        ponds = [pond for pond in self.regions["P"] if not self.gaps(pond) and border(field, pond)]
        fish = sum(self.fish_in(pond) for pond in ponds if not self.raided(pond, "fisherman", "warden"))
        return 0 if self.gaps(field) else fish

    def swim(self, one, other):
        if self.rulings.join_safe_parts and any(self.gaps(field) or self.cancelled(field) for field in (one, other)):
            return False
        ponds = [pond for pond in self.regions["P"] if self.rulings.cross_open_ponds or not self.gaps(pond)]
        return any(border(one, pond) and border(other, pond) for pond in ponds)

    def fields(self, letter):
        if not self.setup.waterproof:
            return self.regions[letter]
        return [frozenset().union(*group) for group in merged(self.regions[letter], self.swim)]

    def result(self):
        enclosures, counting = set(), {}
        for letter, colour in COLOURS.items():
            counting[colour] = []
            for field in self.fields(letter):
                fish, cancelled, gaps = self.fish_for(field), self.cancelled(field), self.gaps(field)
                enclosures.add((colour, len(field), fish, cancelled, field, frozenset(gaps)))
                if not gaps and not cancelled:
                    counting[colour].append(
                        (len(field) + (0 if self.rulings.best_by_sheep else fish), len(field) + fish)
                    )
        points = {colour: max(found, default=(0, 0))[1] for colour, found in counting.items()}

        bonuses = [6, 3, 1, 0][: len(self.setup.players)]
        if not self.rulings.bonus_for_last:
            bonuses[-1] = 0
        bonus = dict(zip(self.setup.left, bonuses, strict=False))
        totals, standing = {}, {}
        for player in self.setup.players:
            colours = player.split("+")
            totals[player] = sum(map(points.get, colours)) + bonus.get(player, 0) - 2 * (player == self.setup.box)
            held = sorted((each for colour in colours for each in counting[colour]), reverse=True)
            standing[player] = (totals[player], [] if self.rulings.shared_ties else held)
        winners = [player for player in standing if standing[player] == max(standing.values())]
        return {"points": points, "totals": totals, "winners": winners, "enclosures": enclosures}
