{shapes: [.coins[] | {class: "coin", x, y, w: $sizes.size, h: $sizes.size, "$line"}]}
