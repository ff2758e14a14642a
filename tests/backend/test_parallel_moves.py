import random

from sysy_compiler.backend.ir import Function
from sysy_compiler.backend.regalloc.parallel_moves import Sequencer


def test_moves_act_as_if_made_at_once():
    chance = random.Random(7)
    for _ in range(500):
        sequencer = Sequencer(Function("f"))
        places = [*range(10, 15), *(sequencer.new_slot() for _ in range(chance.randrange(4)))]
        sources = (
            chance.sample(places, len(places))
            if chance.random() < 0.5
            else chance.choices(places, k=len(places))
        )
        held = {place: place for place in places}
        for uop in sequencer.sequence(
            [(dest, source, False) for dest, source in zip(places, sources, strict=True)]
        ):
            held[uop.dest or uop.slot] = held[uop.slot if uop.op.loads else uop.sources[-1]]
        assert [held[place] for place in places] == sources
