# Reads the JSON that PhysicsEditor exports for Phaser and Matter.js.
#
# Each body is a space, and its name is the level, so two bodies never collide. Each circle and
# each convex piece of a fixture is an item. Its name is the fixture's label, and its class is
# "sensor" or "fixture".

def pieces:
  if .circle then .circle + {"$line"}
  else .vertices[] | {type: "polygon", points: ., "$line": .[0]["$line"]} end;

del(.generator_info)
| to_entries[]
| {level: .key, shapes: [
    .value.fixtures[] | pieces + {name: .label, class: (if .isSensor then "sensor" else "fixture" end)}]}
