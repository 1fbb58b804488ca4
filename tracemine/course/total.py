"""The end of a sheet: the total, what is still blank, and how to hand in."""

import htpy as h

from tracemine.views.frame import NO_MATHS
from tracemine.words import listing

from .problem import Problem, Setting, number

HAND_IN = (
    "To hand in: choose Kernel ▸ Restart Kernel and Run All Cells, look over this total, save the "
    "notebook, and upload its file where your course collects work."
)


class Total:
    """What the checks have shown since the sheet was started."""

    def __init__(self, setting: Setting, hand_in: str) -> None:
        self.setting, self.hand_in = setting, hand_in or HAND_IN

    @property
    def problems(self) -> dict[str, Problem]:
        values = list(self.setting.variables.values())
        found = {one.name: one for one in values if isinstance(one, Problem) and one.name}
        return dict(sorted(found.items(), key=lambda pair: (len(pair[0]), pair[0])))

    def lines(self) -> list[str]:
        shown, problems = self.setting.shown, self.problems
        written = {name: one for name, one in problems.items() if one.kind == "written"}
        checked = {name: one for name, one in problems.items() if name not in written}
        status = {name: shown[name].status if name in shown else "not answered" for name in checked}
        if self.setting.checks == "form":
            read = sum(x == "read" for x in status.values())
            first = f"{read} of {len(checked)} answers read. The last that you check is marked."
        else:
            earned = sum(one.score(shown[name]) for name, one in checked.items() if name in shown)
            first = f"Total: {earned:g} of {sum(one.points for one in checked.values()):g} points."
        points = sum(one.points for one in written.values())
        groups = {
            "Still blank": [name for name in checked if status[name] == "not answered"],
            "Could not be read": [name for name in checked if status[name] == "unreadable"],
            f"Your instructor marks what you write, for {points:g} more": list(written),
        }
        lists = [f"{title}: {_questions(names)}." for title, names in groups.items() if names]
        no_id = ["You have not entered your id."] * (not self.setting.student_id)
        return [first, *no_id, *lists, self.hand_in]

    def __repr__(self) -> str:
        return "\n".join(self.lines())

    def _repr_html_(self) -> str:
        first, *rest = self.lines()
        return str(h.div(class_=NO_MATHS)[h.h3[first], (h.p[line] for line in rest)])


def _questions(names: list[str]) -> str:
    return f"question{'s' * (len(names) > 1)} {listing([*map(number, names)], most=99)}"
