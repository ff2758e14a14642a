from hypothesis import given, settings
from hypothesis import strategies as st

from sysy_compiler.backend.ir import Function
from sysy_compiler.backend.regalloc.parallel_moves import Sequencer


@settings(max_examples=500)
@given(st.integers(0, 3), st.data())
def test_moves_act_as_if_made_at_once(slots, data):
    sequencer = Sequencer(Function("f"))
    places = [*range(10, 15), *(sequencer.new_slot() for _ in range(slots))]
    sources = list(data.draw(st.permutations(places) | st.tuples(*[st.sampled_from(places)] * len(places))))
    held = {place: place for place in places}
    for uop in sequencer.sequence(
        [(dest, source, False) for dest, source in zip(places, sources, strict=True)]
    ):
        held[uop.dest or uop.slot] = held[uop.slot if uop.op.loads else uop.sources[-1]]
    assert [held[place] for place in places] == sources
