"""Sort a unit's memory into classes that never overlap, and say so on loads, stores and calls.

Imports are there only to be inlined, so their parameters join the classes of the arguments in this unit.
"""

from sysy_compiler.llvm.emit.metadata import Metadata
from sysy_compiler.summaries.facts import LocalArray, place_of
from sysy_compiler.summaries.unit import Knowledge
from sysy_compiler.tuples.ir import Function, Op, Storage, Var

MAX_SCOPES = 64
"""A call lists the classes that it leaves alone, from the first so many."""

SIDE_EFFECTS = -1
"""The class of the side effect that pins a loop. No call touches it, so pure calls can leave that loop."""

Member = str | LocalArray | tuple[str, int]
"""A global, a local array, or a function's key and a parameter's index."""


class AliasClasses:
    def __init__(self, bodies: list[Function], knowledge: Knowledge, metadata: Metadata) -> None:
        self._metadata = metadata
        self._root = bodies[-1].key
        self._callees = {callee.name: callee for callee in knowledge.callees}
        self._bodies = {body.key: body for body in (bodies[-1], *bodies)}
        self._numbers: dict[Member, int] = {}
        self._parents: list[int] = []
        self._variables: dict[Var, int] = {}
        self._tags: dict[int, str] = {}
        for index, other in knowledge.overlaps:
            self._join(self._number((self._root, index)), self._own_number(other))
        for index, name, _ in knowledge.fixed_parameters:
            self._join(self._number((self._root, index)), self._number(name))
        for body in self._bodies.values():
            self._add_variables(body)
        self._within: dict[str, set[int]] = {}
        """The members that each import, and the imports that it calls, can name."""
        for body in bodies:
            self._add_calls(body)
        has_calls = any(name != self._root for name in self._callees)
        groups = dict.fromkeys(map(self._find, range(len(self._parents))))
        self._scoped = list(groups)[:MAX_SCOPES] if has_calls else []

    def _number(self, member: Member) -> int:
        number = self._numbers.setdefault(member, len(self._parents))
        if number == len(self._parents):
            self._parents.append(number)
        return number

    def _own_number(self, place: int | str) -> int:
        return self._number((self._root, place) if isinstance(place, int) else place)

    def _find(self, number: int) -> int:
        parents = self._parents
        while parents[number] != number:
            parents[number] = parents[parents[number]]
            number = parents[number]
        return number

    def _join(self, first: int, second: int) -> None:
        self._parents[self._find(second)] = self._find(first)

    def _add_variables(self, body: Function) -> None:
        parameters = {variable: index for index, variable in enumerate(body.parameters)}
        for variable in body.variables:
            if variable.storage is Storage.GLOBAL or variable.type.dimensions:
                place = place_of(body, parameters, variable)
                self._variables[variable] = self._number(
                    (body.key, place) if isinstance(place, int) else place
                )

    def _add_calls(self, body: Function) -> None:
        within = self._within[body.key] = {self._variables[v] for v in body.variables if v in self._variables}
        arguments = []
        for quad in body.quads:
            if quad.op is Op.PARAM:
                arguments.append(quad.args[0])
            elif quad.callee is not None:
                name = quad.callee.name
                if quad.op is Op.CALL and name in self._bodies:
                    within |= self._within[name]
                    for index, argument in enumerate(arguments):
                        if isinstance(argument, Var) and argument.type.dimensions:
                            self._join(self._variables[argument], self._number((name, index)))
                arguments = []

    def on_access(self, variable: Var) -> str:
        """What follows a load or store of a global or an array."""
        if variable.contents is not None:
            return ""
        group = self._find(self._variables[variable])
        tags = self._tags.get(group)
        if tags is None:
            tags = f", !tbaa {self._metadata.access_tag(group)}"
            if group in self._scoped:
                tags += f", !alias.scope {self._metadata.scopes([group])}"
            self._tags[group] = tags
        return tags

    def on_call(self, name: str, arrays: list[Var]) -> str:
        """What follows a call that is given `arrays`. If it is inlined, this passes to all of its body."""
        callee = self._callees.get(name)
        if callee is None or name == self._root:
            return ""
        members = [self._own_number(place) for place in callee.touches]
        members += [self._variables[array] for array in arrays if array.contents is None]
        touched = set(map(self._find, [*members, *self._within.get(name, ())]))
        untouched = [group for group in self._scoped if group not in touched]
        return f", !noalias {self._metadata.scopes([*untouched, SIDE_EFFECTS])}"
