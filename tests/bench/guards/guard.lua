-- The guard of guard.asl, as a coroutine. The host sets each one's x and y, and then calls step.
local player, walk = game_player, game_go
local corners = { [0] = { 0, 0 }, { 6, 0 }, { 6, 6 }, { 0, 6 } }
local frames_between_looks = 15
local resume, yield = coroutine.resume, coroutine.yield
local due = {}  -- The coroutines, by the frame in which they look.
for phase = 0, frames_between_looks - 1 do due[phase] = {} end
guards = {}

local function go(guard, x, y)
  guard.target_x, guard.target_y = x, y
  walk(guard.number, x, y)
end

local function patrol(guard)
  local leg = 0
  yield()  -- It starts after its delay.
  while true do
    local x, y = guard.x, guard.y
    local px, py = player()
    if (px - x) * (px - x) + (py - y) * (py - y) < 400 then
      go(guard, px, py)
      go(guards[guard.partner], px, py)
    elseif x == guard.target_x and y == guard.target_y then
      go(guard, guard.post_x + corners[leg][1], guard.post_y + corners[leg][2])
      leg = (leg + 1) % 4
    end
    yield()
  end
end

function add_guard(number, partner, x, y, phase)
  local guard = { number = number, partner = partner, post_x = x, post_y = y, x = x, y = y,
                  target_x = x, target_y = y }
  guards[number] = guard
  table.insert(due[phase], coroutine.create(function() patrol(guard) end))
end

function step(frame)
  local looking = due[frame % frames_between_looks]
  for index = 1, #looking do assert(resume(looking[index])) end
end
