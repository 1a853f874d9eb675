"""A synthetic building for benchmarks: 20 workers and 4 benches in each room, along corridors."""

ROOM = 10
CORRIDOR = 3
ROOMS_IN_A_ROW = 10


def building(rooms: int, jobs: int) -> dict[str, str]:
    """Each room gets `jobs` jobs, one in 22 seconds on average."""
    parts = ["""version = 2
[classes]
fitter = { is = "actor", speed = 1.3, skills = ["fit", "lift"] }
helper = { is = "actor", speed = 1.3, skills = ["lift"] }
bench = { is = "resource" }
bay = { is = "container", properties = { shape = "box" } }
part = { is = "product" }
[jobs.unit]
due = 400
steps = [
  { name = "unpack", at = "client", time = { exponential = 20 }, make = "part" },
  { name = "fit", crew = ["fit", "lift"], at = "bench", time = 30, take = "part" },
  { name = "note", time = { exponential = 30 } },
]
"""]
    for index in range(rooms):
        row, column = divmod(index, ROOMS_IN_A_ROW)
        x, y = column * ROOM, row * (ROOM + CORRIDOR)
        parts.append(f"""[[rooms]]
name = "room{index}"
box = [[{x}, {y}], [{x + ROOM}, {y + ROOM}]]
walls = true
[[arrivals]]
job = "unit"
client = "bay{index}"
every = {{ exponential = 22 }}
count = {jobs}
""")
        parts += (f"[[objects]]\n{keys}\n" for keys in (
            f'class = "door"\nat = [{x + 5}, {y}]\nwidth = 1.6',
            f'class = "bay"\nname = "bay{index}"\nat = [{x + 5}, {y + 5}]',
            f'class = "bench"\ncount = 4\nalong = [[{x}, {y + 9.5}], [{x + ROOM}, {y + 9.5}]]',
            f'class = "fitter"\ncount = 10\nalong = [[{x + 1}, {y + 2}], [{x + 9}, {y + 2}]]',
            f'class = "helper"\ncount = 10\nalong = [[{x + 1}, {y + 3}], [{x + 9}, {y + 3}]]'))
    staff = "".join(f'{name} "conatus/worker.asl" #{10 * rooms}; ' for name in ("fitter", "helper"))
    return {"w.toml": "".join(parts),
            "main.mas2j": f'MAS building {{ environment: world("w.toml") agents: {staff}}}'}
