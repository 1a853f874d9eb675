"""An action in Python, and an agent that calls it."""

import conatus

system = conatus.System(clock="virtual", seed=1)


@system.action("bar.tip(+Bill, -Tip)")
def tip(bill: float) -> float:
    return bill / 8


system.add_source("guest.asl", "+!pay(B) <- bar.tip(B, T); +tipped(T).")
system.add_agent("ann", "guest.asl")
system.add_goal("ann", conatus.literal("pay", 40))
system.run()
print(system.query("ann", "tipped(T)"))  # [{'T': 5}]
