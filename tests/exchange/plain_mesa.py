"""The rules once more, written as Mesa's tutorials teach and sharing no code with the engine.

It is the statistical cross-check and the speed baseline, so it is not slowed on purpose: weights
are lists (faster than NumPy at this size), and it keeps only running counts.
"""

from collections import Counter

import mesa
from mesa.discrete_space import CellAgent, OrthogonalVonNeumannGrid

KINDS = range(3)
WORDS = range(6)
IDEAS = [(give, want) for give in KINDS for want in KINDS if give != want]
CONVERSE = [IDEAS.index((want, give)) for give, want in IDEAS]


class PlainCritter(CellAgent):
    def __init__(self, model, cell, genes, lifespan):
        super().__init__(model)
        self.cell = cell
        self.genes = genes
        self.brain = [list(row) for row in genes]
        self.lifespan = lifespan
        self.hoard = [0, 0, 0]

    def step(self):
        self.model.counts["moves"] += 1
        self.lifespan -= 1
        target = self.cell.neighborhood.select_random_cell()
        if target.is_empty:
            self.cell = target
            if target in self.model.resources:
                self.pick_up(self.model.resources.pop(target))
        if neighbours := list(self.cell.neighborhood.agents):
            self.meet(self.random.choice(neighbours))

    def acquire(self, kind):
        self.hoard[kind] += 1
        if all(self.hoard):
            self.hoard = [count - 1 for count in self.hoard]
            self.lifespan += self.model.widget_lifespan
            self.model.counts["widgets"] += 1

    pick_up = acquire

    def meet(self, other):
        self.model.counts["meetings"] += 1
        self.breed(other)
        mine, theirs = self.wishes(), other.wishes()
        if not (mine and theirs):
            return
        _, they_heard = self.tell(other, mine[0])
        _, i_heard = other.tell(self, theirs[0])
        mine = mine if i_heard == CONVERSE[mine[0]] else mine[1:]
        theirs = theirs if they_heard == CONVERSE[theirs[0]] else theirs[1:]
        said = [
            (speaker, hearer, wishes[0], *speaker.tell(hearer, wishes[0]))
            for speaker, hearer, wishes in [(self, other, mine), (other, self, theirs)]
            if wishes
        ]
        if len(said) < 2:
            return
        if mine[0] == CONVERSE[theirs[0]]:
            self.model.counts["trades"] += 1
            self.swap(mine[0])
            other.swap(theirs[0])
        for speaker, hearer, meant, word, heard in said:
            speaker.learn(word, meant, meant == heard)
            hearer.learn(word, heard, meant == heard)

    def breed(self, other):
        model = self.model
        fit = min(self.lifespan, other.lifespan) >= model.breeding_lifespan
        if fit and self.random.random() < model.fecundity and model.has_room():
            self.give_birth(other)
            model.counts["births"] += 1

    def give_birth(self, other):
        genes = [
            [self.random.choice(pair) for pair in zip(mine, theirs, strict=True)]
            for mine, theirs in zip(self.genes, other.genes, strict=True)
        ]
        return type(self)(self.model, self.model.empty_cell(), genes, self.model.child_lifespan)

    def wishes(self):
        hoard = self.hoard
        wishes = [i for i, (give, want) in enumerate(IDEAS) if hoard[give] >= 2 and not hoard[want]]
        self.random.shuffle(wishes)
        return wishes

    def tell(self, hearer, idea):
        weights = [row[idea] for row in self.brain]
        word = weights.index(max(weights))
        heard = hearer.brain[word].index(max(hearer.brain[word]))
        self.model.counts["utterances"] += 1
        self.model.counts["understood"] += heard == idea
        return word, heard

    def swap(self, idea):
        give, want = IDEAS[idea]
        self.hoard[give] -= 1
        self.acquire(want)

    def learn(self, word, idea, understood):
        rate = self.model.learning_rate
        if understood:
            for other in WORDS:
                if other != word:
                    self.brain[other][idea] -= rate
                if other != idea:
                    self.brain[word][other] -= rate
        self.brain[word][idea] += rate if understood else -rate


class PlainModel(mesa.Model):
    kinds = KINDS

    def __init__(
        self,
        width=35,
        height=15,
        initial_critters=26,
        initial_resources=40,
        resources_per_epoch=2,
        widget_lifespan=50,
        initial_lifespan=1000,
        child_lifespan=100,
        breeding_lifespan=500,
        fecundity=0.005,
        learning_rate=3,
        smite=100,
        smites_per_epoch=1,
        rng=None,
    ):
        super().__init__(rng=rng)
        self.resources_per_epoch = resources_per_epoch
        self.widget_lifespan = widget_lifespan
        self.child_lifespan = child_lifespan
        self.breeding_lifespan = breeding_lifespan
        self.fecundity = fecundity
        self.learning_rate = learning_rate
        self.smite = smite
        self.smites_per_epoch = smites_per_epoch
        self.grid = OrthogonalVonNeumannGrid((width, height), torus=True, random=self.random)
        self.resources = {}
        self.counts = Counter()
        for _ in range(initial_critters):
            self.add_founder(initial_lifespan)
        self.drop_resources(initial_resources)

    def add_founder(self, lifespan):
        genes = [[self.random.randint(-10, 10) for _ in IDEAS] for _ in WORDS]
        PlainCritter(self, self.empty_cell(), genes, lifespan)

    def step(self):
        self.agents.shuffle_do("step")
        for _ in range(self.smites_per_epoch):
            for critter in self.grid.all_cells.select_random_cell().agents:
                critter.lifespan -= self.smite
        for critter in [critter for critter in self.agents if critter.lifespan <= 0]:
            critter.remove()
            self.counts["deaths"] += 1
        self.drop_resources(self.resources_per_epoch)

    def has_room(self):
        return len(self.agents) + len(self.resources) < len(self.grid.all_cells)

    def empty_cell(self):
        while (cell := self.grid.select_random_empty_cell()) in self.resources:
            pass
        return cell

    def drop_resources(self, count):
        for _ in range(count):
            if self.has_room():
                self.resources[self.empty_cell()] = self.random.choice(self.kinds)
