"""Synthetic venues: rooms off a corridor, crowded with people, machines and jobs."""

import json
import random

from venues import WORKER, script

SKILLS = ["a", "b", "c", "d"]
ROOM = 5


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value)


def random_step(draw, index, workers, machines, untaken):
    step = {"name": f"s{index}",
            "time": draw.choice([0, 4, {"exponential": 8}, {"uniform": [1, 12]}]),
            "crew": [draw.choice(skills)
                     for skills in draw.sample(workers, draw.choice([1, 1, 2, 3]))]}
    if site := draw.choice([None, "client", *machines]):
        step["at"] = site
    if index > 0 and not untaken and draw.random() < 0.4:
        step["after"] = [f"s{each}"
                         for each in draw.sample(range(index), draw.randrange(index + 1))]
    elif untaken:
        step["take"] = [untaken.pop() for _ in range(len(untaken))]
    if draw.random() < 0.3:
        step["make"] = ["part"] * draw.choice([1, 1, 3])
        untaken += step["make"]
    return step


def random_venue(seed):
    """Gives the world file, the agents, and how many jobs arrive."""
    draw = random.Random(seed)
    count = draw.randint(1, 4)
    width = draw.choice([1.2, 1.6, 2.5])
    rooms = [{"name": "corridor", "box": [[0, -width], [count * ROOM, 0]], "walls": True}]
    objects, machines = [], []
    for index in range(count):
        left = index * ROOM
        rooms.append({"name": f"room{index}", "box": [[left, 0], [left + ROOM, ROOM]],
                      "walls": True})
        objects.append({"class": "door", "name": f"door{index}", "width": draw.choice([0.8, 1.2]),
                        "at": [left + draw.uniform(1, 4), 0], "open": draw.random() < 0.5})
        objects.append({"class": "bed", "name": f"bed{index}", "at": [left + 0.6, 3.9]})
        for spot in draw.sample([[2.5, 4.5], [4.3, 4.5], [3, 2.2]], draw.randint(1, 3)):
            machines.append(draw.choice(["lathe", "press"]))
            objects.append({"class": machines[-1], "name": f"m{len(machines)}",
                            "at": [left + spot[0], spot[1]]})
    workers = [draw.sample(SKILLS, draw.randint(1, 3))
               for _ in range(draw.randint(3, 3 + 3 * count))]
    objects += [{"class": "actor", "name": f"w{index + 1}", "skills": skills,
                 "speed": draw.choice([0.7, 1, 1.5]),
                 "at": [draw.randrange(count) * ROOM + draw.uniform(0.5, 4.5),
                        draw.choice([-width / 2, 1])]}
                for index, skills in enumerate(workers)]
    jobs, arrivals = {}, []
    for index in range(draw.randint(1, 3)):
        untaken = []
        jobs[f"j{index}"] = {"priority": draw.randint(0, 1), "steps": [
            random_step(draw, each, workers, machines, untaken)
            for each in range(draw.randint(1, 4))]}
        arrivals.append({"job": f"j{index}", "client": "bed", "count": draw.randint(2, 8),
                         "every": {"exponential": draw.choice([1, 20])}})
    world = {"version": 2, "rooms": rooms, "objects": objects, "jobs": jobs, "arrivals": arrivals,
             "relations": [{"name": "friend", "among": "actor", "share": draw.choice([0, 1])}],
             "settings": {"step": draw.choice([0, 0.25]), "avoidance": seed % 5 != 0},
             "classes": {"lathe": {"is": "resource"}, "press": {"is": "resource"},
                         "bed": {"is": "place"}, "part": {"is": "product"}}}
    # It locks a door for a while, takes steps from their crews, and replaces a worker's agent.
    trouble = script(f"""
        .wait({draw.randint(1, 40000)}); world::set(door0, locked, true);
        .wait({draw.randint(1, 20000)}); world::set(door0, locked, false);
        for (.range(_, 1, 3)) {{
           .wait(math.random(9000));
           if (world::step(Job, Name, running)) {{ !try(interrupt(step(Job, Name))) }}
        }};
        .kill_agent(w1); .wait(5000); .create_agent(w1, "w.asl")""")
    return ("".join(f"{key} = {toml(value)}\n" for key, value in world.items()),
            {f"w #{len(workers)}": WORKER, "trouble": trouble},
            sum(each["count"] for each in arrivals))


def check_random_venue(test, seed):
    """No job is lost, nothing is held twice, no crew deadlocks, and no bodies overlap."""
    world, agents, count = random_venue(seed)
    test.printed(world, agents, "--seed", str(seed), "--trace=t.jsonl", "--until=4h")
    test.assertEqual((test.metrics["jobs_done"], test.metrics["jobs_left"]), (count, 0))
    run = test.assert_sound("t.jsonl")
    test.assertEqual((run.ended, run.open_jobs, run.crews), ({"done": count}, set(), {}))
