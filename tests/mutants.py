"""Wrong solutions, each made from a right one by a single slip of the kind that people make."""

import ast
from copy import deepcopy

OPERATORS = {
    ast.Lt: [ast.LtE], ast.LtE: [ast.Lt, ast.Eq], ast.Gt: [ast.GtE], ast.GtE: [ast.Gt, ast.Eq],
    ast.Eq: [ast.NotEq], ast.NotEq: [ast.Eq], ast.In: [ast.NotIn], ast.NotIn: [ast.In],
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Add], ast.Div: [ast.FloorDiv],
    ast.BitOr: [ast.BitAnd], ast.BitAnd: [ast.BitOr], ast.And: [ast.Or], ast.Or: [ast.And],
}  # fmt: skip
NAMES = {"any": "all", "all": "any", "min": "max", "max": "min", "sum": "any"}


def slips(node):
    """Each (field, value) that would spoil a node."""
    match node:
        case ast.Compare(ops=[op]):
            yield from (("ops", [other()]) for other in OPERATORS.get(type(op), []))
        case ast.BinOp(op=op) | ast.BoolOp(op=op):
            yield from (("op", other()) for other in OPERATORS.get(type(op), []))
        case ast.Constant(int(number)):
            yield "value", number + 1
        case ast.Name(name) if name in NAMES:
            yield "id", NAMES[name]
        case ast.comprehension(ifs=[_]):
            yield "ifs", []


def mutants(source):
    tree = ast.parse(source)
    for place, node in enumerate(ast.walk(tree)):
        for field, value in slips(node):
            copy = deepcopy(tree)
            setattr(list(ast.walk(copy))[place], field, value)
            yield ast.unparse(copy)
