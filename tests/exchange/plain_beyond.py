"""What goes beyond 1993, added to the plain-Mesa version. It is apart to leave that one fast."""

from functools import cached_property
from itertools import permutations

import numpy as np

from tests.exchange.plain_mesa import PlainCritter, PlainModel

STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
OFF = {
    "learning_rule": "classic",
    "change_both": 1,
    "change_idea_only": -1,
    "change_word_only": -1,
    "change_neither": 0,
    "forgetting": 0,
    "proportional_choice": False,
    "mishearing": 0,
    "schooling": 0,
    "mutation": 0,
    "breeding_cost": 0,
    "specialisation": 0,
    "resource_kinds": 3,
    "words": None,
    "sentences": False,
    "map": (),
    "wrap": True,
    "richness": 0.8,
}


class CritterBeyond(PlainCritter):
    def __init__(self, model, cell, genes, lifespan):
        super().__init__(model, cell, genes, lifespan)
        self.brain = np.array(genes, float)
        self.hoard = [0] * model.resource_kinds
        self.specialty = self.random.choice(model.kinds)

    def step(self):
        model = self.model
        model.counts["moves"] += 1
        self.lifespan -= 1
        target = model.beside(self.cell, self.random.choice(STEPS))
        if target and target.is_empty:
            self.cell = target
            if target in model.resources:
                self.pick_up(model.resources.pop(target))
        if neighbours := [each for cell in model.around(self.cell) for each in cell.agents]:
            self.meet(self.random.choice(neighbours))

    def breed(self, other):
        model = self.model
        fit = min(self.lifespan, other.lifespan) >= model.breeding_lifespan
        if fit and self.random.random() < model.fecundity:
            model.ground, everywhere = model.reachable(self.cell), model.ground
            if model.has_room():
                self.give_birth(other)
                model.counts["births"] += 1
            model.ground = everywhere

    def pick_up(self, kind):
        self.acquire(self.specialty if self.random.random() < self.model.specialisation else kind)

    def give_birth(self, other):
        model, child = self.model, super().give_birth(other)
        mutated = model.rng.random(self.brain.shape) < model.mutation
        child.genes = np.where(mutated, model.random_genes(), child.genes)
        taught = (self.brain + other.brain) / 2
        child.brain = (1 - model.schooling) * child.genes + model.schooling * taught
        self.lifespan -= model.breeding_cost
        other.lifespan -= model.breeding_cost

    def meet(self, other):
        model = self.model
        model.counts["meetings"] += 1
        self.breed(other)
        mine, theirs = self.wishes(), other.wishes()
        if not (mine and theirs):
            return
        they_heard, i_heard = self.tell(other, mine[0])[-1], other.tell(self, theirs[0])[-1]
        mine = mine if i_heard == mine[0][::-1] else mine[1:]
        theirs = theirs if they_heard == theirs[0][::-1] else theirs[1:]
        said = [
            (speaker, hearer, wishes[0], *speaker.tell(hearer, wishes[0]))
            for speaker, hearer, wishes in [(self, other, mine), (other, self, theirs)]
            if wishes
        ]
        if len(said) < 2:
            return
        if mine[0] == theirs[0][::-1]:
            model.counts["trades"] += 1
            for critter, (give, want) in [(self, mine[0]), (other, theirs[0])]:
                critter.hoard[give] -= 1
                critter.acquire(want)
        self.brain *= 1 - model.forgetting
        other.brain *= 1 - model.forgetting
        for speaker, hearer, meant, words, caught, heard in said:
            for part in zip(words, caught, model.parts(meant), model.parts(heard), strict=True):
                speaker.teach(hearer, *part)

    def wishes(self):
        hoard = self.hoard
        wishes = [
            (give, want) for give, want in self.model.ideas if hoard[give] > 1 and not hoard[want]
        ]
        return self.random.sample(wishes, min(2, len(wishes)))

    def tell(self, hearer, idea):
        model = self.model
        words = [self.choose(self.brain[:, part]) for part in model.parts(idea)]
        caught = [
            self.random.choice([other for other in range(len(self.brain)) if other != word])
            if self.random.random() < model.mishearing
            else word
            for word in words
        ]
        rows = hearer.brain[caught].tolist()
        scores = [sum(map(list.__getitem__, rows, model.parts(each))) for each in model.ideas]
        heard = model.ideas[hearer.choose(np.array(scores))]
        model.counts["utterances"] += 1
        model.counts["understood"] += heard == idea
        return words, caught, heard

    def choose(self, weights):
        if self.model.proportional_choice and weights.max() > 0:
            return self.random.choices(range(len(weights)), np.maximum(weights, 0))[0]
        return weights.argmax()

    def teach(self, hearer, word, caught, meant, heard):
        rule = self.model.learning_rule
        if meant == heard and rule != "smith":
            self.reinforce(word, meant)
        if meant == heard or rule != "classic":
            hearer.reinforce(caught, meant)
        else:
            self.brain[word, meant] -= self.model.learning_rate
            hearer.brain[caught, heard] -= self.model.learning_rate

    def reinforce(self, word, meaning):
        model = self.model
        changes = np.full(self.brain.shape, float(model.change_neither))
        changes[word], changes[:, meaning] = model.change_word_only, model.change_idea_only
        changes[word, meaning] = model.change_both
        self.brain += model.learning_rate * changes


class ModelBeyond(PlainModel):
    def __init__(self, **parameters):
        for name, default in OFF.items():
            setattr(self, name, parameters.pop(name, default))
        self.kinds = range(self.resource_kinds)
        self.ideas = list(permutations(self.kinds, 2))
        super().__init__(**parameters)

    def letter(self, cell):
        return self.map[cell.coordinate[1]][cell.coordinate[0]] if self.map else "."

    @cached_property
    def ground(self):
        return [cell for cell in self.grid.all_cells if self.letter(cell) != "#"]

    def beside(self, cell, step):
        x, y = cell.coordinate[0] + step[0], cell.coordinate[1] + step[1]
        place = x % self.grid.width, y % self.grid.height
        if (self.wrap or place == (x, y)) and self.letter(self.grid[place]) != "#":
            return self.grid[place]
        return None

    def around(self, cell):
        return [each for step in STEPS if (each := self.beside(cell, step))]

    def reachable(self, start):
        cells = [start]
        for cell in cells if self.map else ():
            cells += [each for each in self.around(cell) if each not in cells]
        return cells if self.map else self.ground

    def has_room(self):
        return any(cell.is_empty and cell not in self.resources for cell in self.ground)

    def empty_cell(self):
        while not (cell := self.random.choice(self.ground)).is_empty or cell in self.resources:
            pass
        return cell

    def drop_resources(self, count):
        for _ in range(count):
            if self.has_room():
                cell = self.empty_cell()
                is_rich = self.letter(cell) != "." and self.random.random() < self.richness
                own = "dcbspw".find(self.letter(cell))
                self.resources[cell] = own if is_rich else self.random.choice(self.kinds)

    def parts(self, idea):
        return idea if self.sentences else (self.ideas.index(idea),)

    def random_genes(self):
        meanings = len(self.kinds if self.sentences else self.ideas)
        return self.rng.integers(-10, 11, (self.words or len(self.ideas), meanings))

    def add_founder(self, lifespan):
        CritterBeyond(self, self.empty_cell(), self.random_genes(), lifespan)
