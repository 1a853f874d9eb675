"""Programs that steer a blocked intention from outside, and watch the states of its goals."""

from dice import Dice

# The other intention has come to rest after this, whatever the order of turns.
SETTLE = "+!settle <- for (.range(_,1,40)) { .number(1) }."
LOOK = """+!look(N) <- .findall(G,.member(G,[outer,inner]) & .intend(G),I);
  .findall(G,.member(G,[outer,inner]) & .desire(G),D);
  .findall(F,.intention(_,S) & S =.. [F,_,_] & F \\== running,T);
  .findall(F,.suspended(outer,R) & R =.. [F,_,_],W);
  .print("> ",N," ",I,D,T,W)."""


def states(dice: Dice) -> str:
    block = dice.choice([".wait({+go})", ".wait(go)", ".wait({+go},-1)", ".suspend"])
    lines = ["!main.", SETTLE, LOOK, "+!outer <- !inner; +left.", f"+!inner <- {block}; +woke."]
    lines += [f"-!{goal} <- +handled({goal})." for goal in ("outer", "inner") if dice.chance(0.4)]
    if dice.chance(0.7):
        lines.append(f'^!{dice.word("outer inner")}[state(S)] <- .print("> ",S).')
    # A goal that suspends itself is not suspended again, which Jason would announce twice.
    orders = ["+go", ".resume(G)"] + ([] if block == ".suspend" else [".suspend(G)"])
    steps = dice.sample(orders, dice.randint(0, len(orders)))
    steps.append(dice.word(".fail_goal(inner) .succeed_goal(inner) .succeed_goal(G) .resume(G) "
                           ".drop_intention(G) .drop_desire(G)"))
    body = "".join(f"; {step.replace('G', dice.word('outer inner'))}; !settle; !look({number})"
                   for number, step in enumerate(steps))
    lines.append(f"+!main <- !!outer; !settle; !look(first){body}; "
                 '.print("> ",.count(woke),.count(left),.count(handled(_))).')
    return "\n".join(lines)
