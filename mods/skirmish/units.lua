-- What a unit does. `obey` is its behaviour: it carries out the order in its `data`, and then
-- stands guard. A new order starts the behaviour again, and so does a saved run.

local field, work = require("field"), require("work")

local units = {}
local NEAR_ENOUGH, IN_A_CROWD, LEAST_HEADWAY = 5, 40, 4
local WINDUP, STRIKE_SECONDS, CHASE_SECONDS, LEASH = 0.2, 0.45, 0.6, 130
local SOUNDS = { archer = "base:bow", catapult = "base:deploy" }

local function is_in_play(foe)
  return foe and field.piece(foe.id) and foe.seen
end

local function strike(self, unit, foe)
  local kind, x, y = unit.kind, field.rim(foe, self.x, self.y)
  self.facing = game.direction(x - self.x, y - self.y)
  self:animate("attack")
  self:wait(WINDUP)
  if kind.shot then
    x, y = field.rim(foe, self.x, self.y)
    self:shoot(kind.shot, game.direction(x - self.x, y - self.y), { damage = kind.damage })
    self:effect({ sound = SOUNDS[kind.id] })
  else
    foe.entity:damage(kind.damage, kind.damage_type, { source = self })
  end
  self:wait(STRIKE_SECONDS - WINDUP)
  self:animate("")
  self:wait(kind.rest - STRIKE_SECONDS)
end

-- One blow, or a few steps nearer.
local function fight(self, unit, foe)
  local reach, gap = unit.kind.reach, field.gap(foe, self.x, self.y)
  if gap <= reach then
    strike(self, unit, foe)
  elseif foe.kind.is_unit then
    self:chase(CHASE_SECONDS, { target = foe.entity, within = reach - 3 })
  else
    local x, y = field.rim(foe, self.x, self.y)
    self:walk_to(x, y, { seconds = math.min(CHASE_SECONDS, (gap - reach + 4) / unit.kind.speed) })
  end
end

-- Walks for a while. True once it is there, or as near as the crowd or the walls allow.
local function advance(self, unit, x, y)
  local from_x, from_y, began = self.x, self.y, game.time
  local seconds = field.distance(from_x, from_y, x, y) / unit.kind.speed + 0.3
  local has_arrived = self:walk_to(x, y, { seconds = math.min(seconds, 4) })
  local left = field.distance(self.x, self.y, x, y)
  local headway = field.distance(self.x, self.y, from_x, from_y)
  local was_woken = game.time - began < 0.3
  return has_arrived or left < NEAR_ENOUGH
    or not was_woken and headway < (left < IN_A_CROWD and 2 * LEAST_HEADWAY or LEAST_HEADWAY)
end

local verbs = { gather = work.gather, build = work.build, found = work.found }

function verbs.move(self, unit, order)
  repeat until advance(self, unit, order.x, order.y)
end

function verbs.assault(self, unit, order)
  repeat
    while is_in_play(unit.foe) do
      fight(self, unit, unit.foe)
    end
    unit.foe = nil
  until advance(self, unit, order.x, order.y) and not is_in_play(unit.foe)
end

function verbs.attack(self, unit, order)
  local foe = field.piece(order.target)
  while foe and field.piece(foe.id) and (foe.seen or not foe.kind.is_unit) do
    fight(self, unit, foe)
  end
end

-- It fights what comes near, and goes back to its post if it is lured too far from there.
local function guard(self, unit)
  local post = unit.data.post
  if is_in_play(unit.foe) then
    unit.data.post = post or { x = self.x, y = self.y }
    if post and field.distance(self.x, self.y, post.x, post.y) > LEASH then
      verbs.move(self, unit, post)
    else
      fight(self, unit, unit.foe)
    end
  elseif post then
    unit.foe = nil
    if advance(self, unit, post.x, post.y) then
      unit.data.post = nil
    end
  else
    unit.foe = nil
    self:wait(60) -- sight.lua wakes it
  end
end

function units.obey(self)
  local unit = storage.Blue and field.piece(self.id)
  self:animate("")
  while unit do
    local order = unit.data.order
    if order then
      unit.data.order = verbs[order.verb](self, unit, order) -- which may give the next one
      self:animate("")
      self:wait(0)
    else
      guard(self, unit)
    end
  end
end

return units
