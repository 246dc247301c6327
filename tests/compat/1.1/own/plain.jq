{shapes: [(.walls[] | {class: "wall", x, y, w: 16, h: 16}), (.coins[] | {class: "coin", x, y, "$line"})]}
