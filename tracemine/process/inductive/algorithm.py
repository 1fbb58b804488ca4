"""The inductive miner (Leemans, Fahland & van der Aalst, 2013): divide a log, and conquer.

Look in the directly-follows graph for a cut: a way to part the activities that shows a choice, a
sequence, parallel work or a loop. Split the log along it, and mine each part in the same way. The
cuts nest into a process tree, and the net of a tree can never get stuck.
"""

from tracemine.data.log import Log
from tracemine.options import fraction
from tracemine.process.net import PetriNet
from tracemine.process.tree import CHOICE, LOOP, PARALLEL, SEQUENCE, TAU, ProcessTree, transitions
from tracemine.tracing import Steps, algorithm

from . import steps
from .calls import Call
from .fall_through import fall_through, rounds
from .graph import Graph, Part, Sublog, groups, nest_optional
from .splitting import Cut, Split, choose, chop, split, unroll, unweave

# Shown below.
BORROWED = groups, choose, chop, unweave, unroll, Graph.filtered, fall_through, rounds, transitions

PSEUDOCODE = """
mine(log):
  one activity or none: a leaf        # leaf
  empty cases: ×(τ, mine(the rest))   # empty
  draw the directly-follows graph     # graph
  find a cut: ×, →, ∧ or ↺            # cut
    none? drop rare arcs, try again   # filter
    still none? fall through          # fall
  split the log; mine each part       # split
turn the tree into a net              # net
"""


@algorithm(PSEUDOCODE, log=Log)
def inductive(log: Log, noise: float = 0) -> Steps[PetriNet]:
    """A Petri net for a log, with its process tree as `.tree`. With no noise, every case fits.

    With `noise=0.2`, what happens less than 0.2 times as often as the usual thing may be ignored.

    >>> inductive([list("abcd"), list("acbd"), list("ad")]).result.tree
    →(a, ×(τ, ∧(b, c)), d)
    """
    cases = Sublog({variant.activities: len(variant.cases) for variant in log.variants})
    tree = yield from mine(Call(cases), fraction("noise", noise, zero=True))
    net = tree.to_net()  # its transitions(), less the silent ones that nothing needs
    yield steps.NetBuilt(log, net)
    return net


def mine(call: Call, noise: float) -> Steps[ProcessTree]:
    """The tree of one sublog. `call` also knows where in the whole tree that will go."""
    log = call.log
    empty, rest = log[()], Sublog({case: n for case, n in log.items() if case})
    graph = Graph.of(rest)

    if rest and empty and empty / log.total() >= noise:
        parts = Split(CHOICE, [Sublog({(): empty}), rest])
        yield steps.EmptyCasesSplit(call, graph, parts)
    elif len(graph.activities) <= 1 and not graph.arcs:
        leaf = ProcessTree(activity=next(iter(graph.activities))) if rest else TAU
        yield steps.LeafReached(call, graph, leaf)
        return leaf
    else:
        yield steps.GraphDrawn(call, graph)
        cut, kept = find_cut(graph), graph
        if not cut and (kept := graph.filtered(noise)).counts != graph.counts:
            yield steps.ArcsFiltered(call, graph, kept, noise)
            cut = find_cut(kept)
        if cut:
            yield steps.CutFound(call, graph, kept, cut)
            yield steps.LogSplit(call, graph, parts := split(rest, cut), kept, cut)
        else:
            yield steps.FellThrough(call, graph, parts := fall_through(rest, graph, find_cut))

    children: list[ProcessTree] = []
    for _ in parts.sublogs:
        children.append((yield from mine(call.child(parts, children), noise)))
    return ProcessTree.of(parts.operator, children)


def find_cut(graph: Graph) -> Cut | None:
    """The first kind of cut that gives two parts or more."""
    kinds = {CHOICE: choice, SEQUENCE: sequence, PARALLEL: parallel, LOOP: loop}
    cuts = (Cut(operator, parts_of(graph)) for operator, parts_of in kinds.items())
    return next((cut for cut in cuts if len(cut.parts) > 1), None)


def choice(graph: Graph) -> list[Part]:
    """×: no arc joins two parts."""
    return groups(graph.activities, tied=lambda a: graph.after[a] | graph.before[a])


def sequence(graph: Graph) -> list[Part]:
    """→: paths lead from all of a part to all of the later ones, and never back."""
    one_way = {a: graph.reach[a] ^ graph.reached_from[a] for a in graph.activities}
    parts = groups(graph.activities, tied=lambda a: graph.activities - one_way[a])
    parts.sort(key=lambda part: max(len(graph.reached_from[a]) for a in part))
    return nest_optional(graph, parts)


def parallel(graph: Graph) -> list[Part]:
    """∧: arcs run both ways between any two activities of different parts.

    Each part must also be able to start a case, and to end one.
    """
    both_ways = {a: graph.after[a] & graph.before[a] for a in graph.activities}
    parts = groups(graph.activities, tied=lambda a: graph.activities - both_ways[a])
    whole = [part for part in parts if part & graph.starts and part & graph.ends]
    rest = graph.activities.difference(*whole)
    if rest & graph.starts and rest & graph.ends:
        return [*whole, rest]
    host = max(whole, key=lambda part: graph.traffic(part, rest))
    return [part | rest if part == host else part for part in whole]


def loop(graph: Graph) -> list[Part]:
    """↺: a body, which has every start and end, and the ways back from its ends to its starts."""

    def way_back(part: Part) -> bool:
        entered = all(graph.before[a] - part in (set(), graph.ends) for a in part)
        return entered and all(graph.after[a] - part in (set(), graph.starts) for a in part)

    inner = graph.activities - graph.starts - graph.ends
    parts = groups(inner, tied=lambda a: graph.after[a] | graph.before[a])
    redo = frozenset().union(*filter(way_back, parts))
    return [graph.activities - redo, redo] if redo else []
