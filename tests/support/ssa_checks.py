"""Dominators and SSA form, each against its definition, written naively with Python's sets."""

import re
from functools import reduce
from operator import and_

from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.syntax.tree import FunctionDefinition
from sysy_compiler.tuples.ir import Op, Var
from sysy_compiler.tuples.passes.liveness import is_tracked
from sysy_compiler.tuples.ssa import to_ssa
from sysy_compiler.tuples.views.dominators import show_dominators
from sysy_lsp.ide.hover.facts import Facts
from sysy_lsp.ide.hover.reaching import reaching_stores

ON_ENTRY = "the value on entry"


def functions_of(source):
    snapshot = snapshot_of(source)
    items = [i for i in snapshot.program.items if isinstance(i.checked.parsed.tree, FunctionDefinition)]
    return [Facts(snapshot.lowered(item)) for item in items]


def reachable_predecessors(graph):
    found, waiting = {0: set()}, [0]
    for number in waiting:
        for successor in graph.blocks[number].successors:
            if successor not in found:
                waiting.append(successor)
            found.setdefault(successor, set()).add(number)
    return dict(sorted(found.items()))


def dominator_sets(predecessors):
    """dom(n) = {n} ∪ ⋂ dom(p) over the predecessors p"""
    above, before = dict.fromkeys(predecessors, frozenset(predecessors)) | {0: {0}}, None
    while above != before:
        before = dict(above)
        for node in list(predecessors)[1:]:
            above[node] = reduce(and_, (above[p] for p in predecessors[node])) | {node}
    return above


def check_dominators(written):
    """Read what the stage prints, and return the number of blocks in it."""
    predecessors = reachable_predecessors(written.graph)
    above = dominator_sets(predecessors)
    expected = {node: [None, set()] for node in predecessors}
    for node, entering in predecessors.items():
        strict = above[node] - {node}
        expected[node][0] = max(strict, key=lambda other: len(above[other]), default=None)
        for other in set().union(*(above[p] for p in entering)) - strict:
            expected[other][1].add(node)
    text = "\n".join(show_dominators(written).lines)
    shown = {
        int(node): [int(parent) if parent else None, set(map(int, re.findall(r"\d+", frontier)))]
        for node, parent, frontier in re.findall(r"B(\d+) .*idom (?:B(\d+)|-) +frontier (.*)", text)
    }
    assert shown == expected
    back = {(p, node) for node, entering in predecessors.items() for p in entering if node in above[p]}
    assert {(int(a), int(b)) for a, b in re.findall(r"B(\d+) -> B(\d+)", text)} == back
    return len(shown)


def reaching_definitions(graph):
    """The tuples that can have written each operand, by the reading tuple and the operand's place."""
    predecessors, reads = reachable_predecessors(graph), {}
    entry = {variable: {ON_ENTRY} for variable in graph.function.variables if is_tracked(variable)}
    outs, before = {number: {} for number in predecessors}, None
    while outs != before:
        before = dict(outs)
        for number, entering in predecessors.items():
            state = dict(entry) if number == 0 else {}
            for predecessor in entering:
                for variable, writes in outs[predecessor].items():
                    known = state.setdefault(variable, writes)
                    state[variable] = known if writes <= known else known | writes
            for quad in graph.blocks[number].quads:
                for place, arg in enumerate(quad.args):
                    if arg in entry:
                        reads[quad, place] = state.get(arg, set())
                if quad.dest in entry:
                    state[quad.dest] = {quad}
            outs[number] = state
    return reads


def check_ssa(facts):
    """Each version has one write, which dominates its reads. Through the phis, a read finds exactly its
    reaching definitions, and so does the hover's walk. Return the numbers of reads and of phis."""
    ssa, plain = to_ssa(facts), facts.unshadowed
    predecessors = reachable_predecessors(facts.graph)
    above, expected = dominator_sets(predecessors), reaching_definitions(plain.graph)
    assert len({version.name for version in ssa.function.variables}) == len(ssa.function.variables)
    phis = {phi.dest: phi for each in ssa.phis.values() for phi in each}
    homes = {phi.dest: number for number, each in ssa.phis.items() for phi in each}
    writes, points = {}, {quad: point for point, quad in enumerate(facts.function.quads)}
    for quad, renamed in ssa.renamed.items():
        if renamed.dest and is_tracked(renamed.dest):
            assert renamed.dest not in homes
            writes[renamed.dest], homes[renamed.dest] = plain.quads[quad], facts.block_at(points[quad]).number
    for phi in phis.values():
        assert set(phi.sources) == predecessors[homes[phi.dest]]
        assert all(homes.get(version, 0) in above[number] for number, version in phi.sources.items())

    used, reads = set(), 0
    for quad, renamed in ssa.renamed.items():
        assert renamed.op is quad.op and quad.op not in (Op.PUSH, Op.POP)
        for place, version in enumerate(renamed.args):
            if not isinstance(version, Var) or not is_tracked(version):
                continue
            assert homes.get(version, 0) in above[facts.block_at(points[quad]).number]
            behind, waiting = {version}, [version]
            for each in waiting:
                if each in phis:
                    waiting += set(phis[each].sources.values()) - behind
                    behind.update(phis[each].sources.values())
            wanted = expected[plain.quads[quad], place]
            assert {writes.get(each, ON_ENTRY) for each in behind - phis.keys()} == wanted
            stores, from_entrance = reaching_stores(facts, points[quad], plain.quads[quad].args[place])
            assert {*stores, *[ON_ENTRY] * from_entrance} == wanted
            used |= behind
            reads += 1
    assert reads == len(expected) and phis.keys() <= used
    return reads, len(phis)
