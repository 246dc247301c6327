# Reads a level that has its walls as rows of characters, and lists of platforms and of things.
.tileSize as $size
| {bounds: [0, 0, (.rows[0] | length) * $size, (.rows | length) * $size],
   shapes: [
     {type: "grid", layer: "Walls", cell: [$size, $size], cells: .rows},
     (.platforms[] | {class: "platform", x, y, w: .length, h: 4, "$line"}),
     (.things[] | {class: .kind, x: (.at[0] - 4), y: (.at[1] - 4), w: 8, h: 8, "$line"})]}
