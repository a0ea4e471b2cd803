"""All that a plugin imports: hooks, definitions, components, events and handles."""

from torchfall.api.components import Box, Collider, Component, HitBox, Interactive, Lifetime, Light, Obstacle, Pickup, Sensor, Shooter, Spawner
from torchfall.api.definitions import Ability, Actor, ChatCommand, Content, Enemy, FloorPlan, Gear, HeroClass, HudWidget, Item, Mode, Projectile, Prop, RoomGenerator, StatusEffect, Thing, Tile, Weapon
from torchfall.api.entity import Entity, Player
from torchfall.api.events import Damage, Damaged, Dashed, Died, EnemyDied, Event, Filter, FloorOpened, Interacted, Loot, PlayerDied, PlayerJoined, Price, RoomBuilt, RoomEntered, RunEnded, RunStarted, Sensed, ShotEnded, Spawned, Taken, Tick, Used
from torchfall.api.fields import about, refers_to
from torchfall.api.game import Game, Objective, Room, Timer
from torchfall.api.hooks import API_VERSION, Change, Manifest, hookimpl
from torchfall.api.layout import BORDER, Cell, Door, Layout, RoomPlan, line, neighbours, reachable, rectangle
from torchfall.api.orders import Order, Script
from torchfall.api.space import TILE, Layer, Side, direction, offset, turn

__all__ = ['Box', 'Collider', 'Component', 'HitBox', 'Interactive', 'Lifetime', 'Light', 'Obstacle', 'Pickup', 'Sensor', 'Shooter', 'Spawner', 'Ability', 'Actor', 'ChatCommand', 'Content', 'Enemy', 'FloorPlan', 'Gear', 'HeroClass', 'HudWidget', 'Item', 'Mode', 'Projectile', 'Prop', 'RoomGenerator', 'StatusEffect', 'Thing', 'Tile', 'Weapon', 'Entity', 'Player', 'Damage', 'Damaged', 'Dashed', 'Died', 'EnemyDied', 'Event', 'Filter', 'FloorOpened', 'Interacted', 'Loot', 'PlayerDied', 'PlayerJoined', 'Price', 'RoomBuilt', 'RoomEntered', 'RunEnded', 'RunStarted', 'Sensed', 'ShotEnded', 'Spawned', 'Taken', 'Tick', 'Used', 'about', 'refers_to', 'Game', 'Objective', 'Room', 'Timer', 'API_VERSION', 'Change', 'Manifest', 'hookimpl', 'BORDER', 'Cell', 'Door', 'Layout', 'RoomPlan', 'line', 'neighbours', 'reachable', 'rectangle', 'Order', 'Script', 'TILE', 'Layer', 'Side', 'direction', 'offset', 'turn']
