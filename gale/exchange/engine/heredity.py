"""The genes and the brain that a critter starts with."""

from gale.chance import below, happens, sometimes
from gale.compiled import rule
from gale.exchange.engine.state import Critter, World

GENE_RANGE = 10


@rule
def draw_genes(world: World, founder: Critter) -> None:
    genes, brain = world.genes[founder.slot], world.brains[founder.slot]
    for at in range(genes.size):
        brain.flat[at] = genes.flat[at] = random_gene(world)


@rule
def inherit(world: World, child: Critter, mother: Critter, father: Critter) -> None:
    """Each gene comes from either parent's genes. Only schooling passes on what they learnt."""
    genes, brain = world.genes[child.slot], world.brains[child.slot]
    for at in range(genes.size):
        parent = mother if happens(world.rng, 0.5) else father
        mutated = sometimes(world.rng, world.laws.mutation)
        gene = random_gene(world) if mutated else world.genes[parent.slot].flat[at]
        taught = (world.brains[mother.slot].flat[at] + world.brains[father.slot].flat[at]) / 2
        genes.flat[at] = gene
        brain.flat[at] = gene + world.laws.schooling * (taught - gene)


@rule
def random_gene(world: World) -> int:
    return below(world.rng, 2 * GENE_RANGE + 1) - GENE_RANGE
