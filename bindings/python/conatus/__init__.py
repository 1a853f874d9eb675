"""AgentSpeak agents in Python. docs/python.md is the manual.

>>> import conatus
>>> system = conatus.System()
>>> system.add_source("guest.asl", "+!pay(Bill) <- +tipped(Bill / 8).")
>>> system.add_agent("ann", "guest.asl")
'ann'
>>> system.add_goal("ann", conatus.literal("pay", 40))
>>> system.run()
'idle'
>>> system.query("ann", "tipped(T)")
[{'T': 5}]
"""

from ._core import Completion, Context, Error, World, parse
from ._core import version as __version__
from ._environment import Environment
from ._experiments import Results, SweepInterrupted, run, sweep
from ._library import Library
from ._system import Progress, System
from ._terms import Code, Literal, Variable, literal
from ._viewer import Page

__all__ = [
    "Code", "Completion", "Context", "Environment", "Error", "Library", "Literal", "Page",
    "Progress", "Results", "SweepInterrupted", "System", "Variable", "World", "__version__",
    "literal", "parse", "run", "sweep",
]
